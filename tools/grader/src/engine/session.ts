import { existsSync } from "node:fs";
import { split } from "shlex";
import { withGroups } from "../assignment/load.ts";
import type { Assignment, Case, Group } from "../assignment/model.ts";
import { digest } from "../base/digest.ts";
import { GraderError } from "../base/errors.ts";
import { installRoot } from "../base/install.ts";
import { realPath } from "../base/paths.ts";
import { generateCases } from "../hunt/generate.ts";
import { requireGoldens } from "../judge/goldens.ts";
import type { Report, Result } from "../report/model.ts";
import { Cache, cacheFolder } from "../run/cache.ts";
import { compilerWrappers } from "../run/compilers.ts";
import { chooseSandbox, type IsolationWish } from "../run/isolation.ts";
import { inspectMachine, valgrindProblem } from "../run/machine.ts";
import type { Bench } from "../run/program.ts";
import { Reference, sourcesOf, trustedWorkspace } from "../run/reference.ts";
import { type Ceilings, Slots } from "../run/slots.ts";
import type { Reproduce } from "./reproduce.ts";

export interface Settings {
  seed: string;
  jobs: number;
  cache: boolean;
  /** Only these groups; all if there are none. */
  groups: string[];
  bubblewrap: IsolationWish["bubblewrap"];
  /** Without valgrind, memory checks are skipped unless it is required. */
  valgrind: "required" | "preferred";
  toolchain: string[];
  /** The submissions and the reports: no part of the assignment, and hidden from programs. */
  privatePaths: string[];
  ceilings?: Ceilings;
  /** Without it, failures get no evidence and no counterexample. */
  reproduce?: Reproduce;
  warn(message: string): void;
}

/** All that grading needs besides a submission, checked and made once for a whole class. */
export interface Session extends Bench {
  settings: Settings;
  reference: Reference;
  /** Why memory cannot be checked here, if it cannot. */
  noValgrind: string | undefined;
  casesOf(group: Group): Case[];
}

/** Opens a session for `grade`, and wraps what that returns in a report. */
export async function inSession(
  whole: Assignment,
  settings: Settings,
  grade: (session: Session) => Promise<Result[]>,
): Promise<Report> {
  const assignment = withGroups(whole, settings.groups);
  requireGoldens(assignment);
  const { seed, jobs } = settings;
  const slots = new Slots(jobs, settings.ceilings);
  const cache = new Cache(settings.cache, settings.warn);
  const bench = await prepareMachine(whole, assignment, settings, slots, cache);

  const sources = sourcesOf(whole, settings.privatePaths.map(realPath));
  const trusted = trustedWorkspace(slots);
  const reference = new Reference(assignment, trusted, cache, digest(sources, seed));
  try {
    const generated = new Map<Group, Case[]>();
    for (const group of assignment.groups) {
      if (group.generate === undefined) continue;
      const wanted = { assignment: whole, reference, seed: seedOf(group, whole, seed), jobs };
      generated.set(group, await generateCases(group, group.generate, wanted));
    }
    reference.save();
    const casesOf = (group: Group) => generated.get(group) ?? group.cases;
    const results = await grade({ ...bench, assignment, cache, settings, reference, casesOf });
    return { version: 1, seed, isolation: bench.place.sandbox.isolation, results };
  } finally {
    reference.save();
    await trusted.close();
  }
}

/** A visible group must not show the very inputs that a hidden one gets. */
function seedOf(group: Group, { groups }: Assignment, seed: string): string {
  const hasTwin = !group.hidden && groups.some(({ hidden, generate }) => hidden && generate);
  return hasTwin ? digest("visible", seed).slice(0, 20) : seed;
}

async function prepareMachine(
  whole: Assignment,
  { groups }: Assignment,
  settings: Settings,
  slots: Slots,
  cache: Cache,
) {
  const absent = settings.toolchain.find((dir) => !existsSync(dir));
  if (absent !== undefined) throw new GraderError(`--toolchain ${absent}: no such folder`);
  const toolchain = [...settings.toolchain.map(realPath), ...whole.submission.toolchain];
  const cases = whole.groups.flatMap(({ casesDir }) => casesDir ?? []);
  const secrets = [whole.dir, ...cases, installRoot, cacheFolder(), ...settings.privatePaths];
  const sandbox = await chooseSandbox(
    { bubblewrap: settings.bubblewrap, toolchain, secrets, warn: settings.warn },
    slots,
  );

  const needed = neededPrograms(whole);
  const { missing, compilers, fingerprint } = await inspectMachine(
    sandbox,
    slots,
    [...needed, "valgrind"],
    toolchain,
  );
  const lacking = missing.filter((name) => needed.includes(name));
  if (lacking.length > 0) {
    const advice = "Install it, or if it lies outside /usr, name its folder with --toolchain DIR.";
    throw new GraderError(
      `${whole.name} needs ${lacking.join(" and ")}, which was not found.\n${advice}`,
    );
  }

  // By the whole assignment, so that --group does not change what is built.
  const scripts = compilerWrappers(
    compilers,
    whole.groups.some(({ memcheck }) => memcheck),
  );
  const place = { sandbox, slots, scripts };
  let noValgrind = missing.includes("valgrind") ? "valgrind is not installed" : undefined;
  if (settings.valgrind === "required" && groups.some(({ memcheck }) => memcheck)) {
    noValgrind ??= await valgrindProblem(place, cache, fingerprint);
    if (noValgrind) throw new GraderError(`${whole.name} has memory checks, but ${noValgrind}`);
  }
  return { place, fingerprint, noValgrind };
}

/** `needs`, and the programs that the build and the run start with, unless they are the student's. */
function neededPrograms({ submission: { needs, build, run } }: Assignment): string[] {
  const first = [/^\s*([\w./+-]+)(\s|$)/.exec(build ?? "")?.[1], split(run)[0]];
  const isSystem = (word = "") => word.startsWith("/") || /^[^/]+$/.test(word);
  return [...new Set([...needs, ...(first.filter(isSystem) as string[])])];
}
