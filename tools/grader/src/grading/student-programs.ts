// Prepares the sandbox in which submissions and the solution are built and run.

import { basename, posix } from "node:path";
import { cut, digest, GraderError, MissingTool, type Tree } from "@goldleaf/base";
import { helperLimits, isRepeatable, type Machine, type Sandbox } from "@goldleaf/sandbox";
import { split } from "shlex";
import {
  type BuildOnce,
  overlay,
  Program,
  runLimits,
  sharedBuilds,
  shellJob,
  shellLimits,
  type Variant,
  withoutLeftovers,
  withProvided,
} from "#build";
import { adviceToInstall, type ReadyInstrument } from "#checks";
import { coverageVariant, type Instrument, instruments } from "#instruments";
import { expectedPaths } from "#intake";
import {
  languageEnv,
  languages,
  packageOf,
  prepareSource,
  wrappedNames,
  wrappersFor,
} from "#languages";
import type { Assignment, Group } from "#model";
import { requireIPythonForAssignment, withNotebookModules } from "./notebooks.ts";
import { prebuilt } from "./prebuild.ts";
import type { Layout } from "./repairs/form.ts";
import { openSandbox } from "./toolchains.ts";

export interface StudentPrograms {
  sandbox: Sandbox;
  instruments: Map<string, ReadyInstrument>;
  coverageVariant: Variant;
  buildOnce: BuildOnce;
  programOf(submitted: Tree, layout?: Layout): Program;
}

export interface Requirements {
  /** Refuse to go on without a sandbox. */
  sandbox: boolean;
  /** Refuse to go on without an instrument that a group needs. Otherwise its checks are skipped. */
  instruments: boolean;
}

/** Throws if the machine lacks something that `groups` need. */
export async function prepareStudentPrograms(
  assignment: Assignment,
  groups: Group[],
  machine: Machine,
  required: Requirements,
  privatePaths: string[],
): Promise<StudentPrograms> {
  const { submission, limits, env } = assignment;
  const sandbox = await openSandbox(assignment, groups, machine, required.sandbox, privatePaths);
  const programs = await findTools(assignment, groups, sandbox);
  // Programs that only some groups need are left out, so that --group does not empty the cache.
  const common = [...programs].filter(([name]) => wrappedNames.test(name));
  const place = {
    sandbox,
    cache: machine.cache,
    fingerprint: sandbox.fingerprint(new Map(common)),
  };
  const scripts = wrappersFor(programs);

  const programFrom = (source: Tree, line: string | undefined, file?: string) =>
    new Program(
      {
        source,
        build: line ? shellJob(line, shellLimits(limits)) : undefined,
        run: throughWrapper(split(submission.run ?? ""), programs),
        file,
        scripts,
        limitsFor: (ownLimits) => runLimits({ ...limits, ...ownLimits }),
        envFor: (jobLimits) => ({ ...languageEnv(jobLimits), ...env }),
        isCacheable: isRepeatable,
      },
      place,
    );
  const given = submission.provide?.tree ?? new Map();
  const { nodeModules } = machine;
  const provided: Tree = overlay(
    new Map(nodeModules ? [["node_modules", { kind: "link", target: nodeModules }]] : []),
    submission.prebuild ? await prebuilt(programFrom(given, submission.prebuild)) : given,
  );
  const buildOnce = sharedBuilds(programFrom(new Map(), undefined), limits);
  await requireIPythonForAssignment(groups, { assignment, buildOnce, sandbox });
  const isBuiltBy = (tool: string) => submission.build?.split(/\s+/).includes(tool);
  const warmUpLine = languages.find(
    ({ warmUp, usualTools }) => warmUp && usualTools?.some(isBuiltBy),
  )?.warmUp;
  const warmUp = warmUpLine ? async () => (await buildOnce(new Map(), warmUpLine)).made : undefined;
  const programOf = (submitted: Tree, { places, commands }: Layout = {}) => {
    const expected = expectedPaths(assignment).map((path) => places?.get(path) ?? path);
    const own = withoutLeftovers(
      prepareSource(withNotebookModules(submitted, expected, assignment)),
      assignment,
    );
    const source = withProvided(own, provided, sandbox.ignoresCase);
    if (commands === undefined)
      return programFrom(source, submission.build, submission.program).withRecipe({
        warmUp,
        expected,
      });
    const run = throughWrapper(split(commands.run), programs);
    const file = submission.program && posix.normalize(run[0] ?? "");
    return programFrom(source, commands.build, file).withRecipe({ warmUp, expected, run });
  };

  const ready = new Map<string, ReadyInstrument>();
  for (const instrument of instruments) {
    const { key, program } = instrument;
    const isUsed = groups.some((group) => group.instruments.includes(key));
    let unavailable = program && !programs.has(program) ? `${program} is not installed` : undefined;
    const test = () => selfTest(instrument, sandbox, machine, place.fingerprint);
    if (isUsed && required.instruments) unavailable ??= await test();
    // For a single submission, an instrument is tested only when the first group that uses it runs.
    let tested: Promise<string | undefined> | undefined;
    const whyUnusable = async () => {
      if (unavailable || program || required.instruments) return unavailable;
      tested ??= test();
      return tested;
    };
    if (isUsed && required.instruments && unavailable) {
      const problem = `${assignment.name} uses ${key}, but ${unavailable}`;
      if (program)
        throw new GraderError(
          `${problem}\n${adviceToInstall(sandbox.isolation, [`apt-get install ${program}`])}`,
        );
      machine.warn(`${problem}\nThose checks are skipped, and their points leave the maximum.`);
    }
    const variant = instrument.variant(programs, submission.program);
    ready.set(key, { instrument, variant, isUsed, whyUnusable });
  }
  return {
    sandbox,
    instruments: ready,
    coverageVariant: coverageVariant(programs),
    buildOnce,
    programOf,
  };
}

async function findTools(assignment: Assignment, groups: Group[], sandbox: Sandbox) {
  const needed = neededPrograms(assignment, groups);
  const optional = instruments.flatMap(({ program }) => program ?? []);
  const programs = await sandbox.findPrograms([...needed, ...optional], wrappedNames);
  const lacking = needed.filter((name) => !programs.has(name));
  if (lacking.length === 0) return programs;
  const packages = [...new Set(lacking.flatMap((name) => packageOf.get(name) ?? []))];
  const advice = adviceToInstall(
    sandbox.isolation,
    packages.length > 0 ? [`apt-get install ${packages.join(" ")}`] : [],
  );
  throw new MissingTool(
    `${assignment.name} needs ${lacking.join(" and ")}, which was not found.\n${advice}`,
  );
}

/**
 * Lists the programs in `needs`, and the system programs that the build, the run and the groups' shell
 * lines start with.
 */
function neededPrograms({ submission, env }: Assignment, groups: Group[]): string[] {
  // Some lines are skipped: one with `||` allows for a failure, and one with `()` may define the
  // command that it starts.
  const ofGroups = groups
    .filter(({ points }) => points > 0)
    .flatMap(({ source }) => Object.values(source.needs.shellLines ?? {}))
    .filter((line) => !/\|\||\(\)/.test(line));
  const first = [
    ...[submission.build ?? "", ...ofGroups].map((line) => /^\s*([\w./+-]+)(\s|$)/.exec(line)?.[1]),
    split(submission.run ?? "")[0],
  ];
  const isSystem = (word = "") => word.startsWith("/") || (/^[^/]+$/.test(word) && !env.PATH);
  return [...new Set([...submission.needs, ...(first.filter(isSystem) as string[])])];
}

/** `/usr/bin/java` becomes `java`, if that is the program which the wrapper starts. */
export function throughWrapper([program, ...args]: string[], programs: Map<string, string>) {
  if (program === undefined) return [];
  const name = basename(program);
  return [wrappedNames.test(name) && programs.get(name) === program ? name : program, ...args];
}

async function selfTest(
  instrument: Instrument,
  sandbox: Sandbox,
  { cache }: Machine,
  state: string,
) {
  const key = digest("works", instrument.key, state);
  if (cache.read(key)) return undefined;
  const workspace = sandbox.open({ tree: new Map(), scripts: {} });
  const job = { argv: instrument.selfTest, limits: helperLimits, log: true };
  const { exitCode, stdout } = await workspace.run(job).finally(workspace.close);
  if (exitCode !== 0)
    return `${instrument.tool} does not work here: ${cut(`${stdout}`.trim(), 400)}`;
  cache.write(key, true);
  return undefined;
}
