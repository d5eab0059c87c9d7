import { existsSync } from "node:fs";
import type { Group } from "../assignment/model.ts";
import { caseWarnings } from "../assignment/warnings.ts";
import { GraderError } from "../base/errors.ts";
import { bundledAssignments } from "../base/install.ts";
import { verify } from "../engine/verify.ts";
import { requireGoldens } from "../judge/goldens.ts";
import { hasFailed, type Report } from "../report/model.ts";
import { renderVerify } from "../report/terminal.ts";
import { choreLimits } from "../run/limits.ts";
import { trustedWorkspace } from "../run/reference.ts";
import { Slots } from "../run/slots.ts";
import { type CommonFlags, publicSeed } from "./flags.ts";
import { deliver, say, tell, warn } from "./output.ts";

export async function run(given: string[], flags: CommonFlags & { update?: boolean }) {
  const { jobs, update } = flags;
  const inform = flags.json ? tell : say;
  const workspace = trustedWorkspace(new Slots(jobs));
  await workspace.warm(Math.min(jobs, 4), choreLimits);
  const assignments = await select(given, flags.group ?? [], update ? inform : undefined);
  if (!update) assignments.forEach(requireGoldens);

  const updates: string[] = [];
  const onUpdate = update
    ? (verb: string, path: string) => updates.push(`${verb} ${path}`)
    : undefined;
  const verifying = assignments.map((one) => verify(one, { workspace, jobs, onUpdate }));
  await Promise.allSettled(verifying);
  if (update) inform(updates.sort().join("\n") || "No golden changed.");
  const results = await Promise.all(verifying);

  // Every golden counts here, also one that is worth no points.
  const failed = results.some(({ checks }) => checks.some(hasFailed));
  if (update && !failed) assignments.forEach(requireGoldens);
  const report: Report = { version: 1, seed: flags.seed ?? publicSeed, isolation: "none", results };
  await deliver(report, flags, { render: renderVerify, annotateIn: "." });
  return failed ? 1 : 0;
}

/** The assignments, with only the wanted groups that have goldens. */
async function select(given: string[], names: string[], onAdopt?: (line: string) => void) {
  // Imported only now, so that it loads while the runners start.
  const { configName, loadAssignment, requireGroups } = await import("../assignment/load.ts");
  const usual = existsSync(configName) ? ["."] : [...bundledAssignments().values()];
  const loaded = (given.length > 0 ? given : usual).map((one) => loadAssignment(one, onAdopt));
  requireGroups(loaded, names);
  loaded.flatMap(caseWarnings).forEach(warn);

  const isWanted = ({ name, cases }: Group) =>
    cases.length > 0 && (names.length === 0 || names.includes(name));
  const assignments = loaded
    .map((one) => ({ ...one, groups: one.groups.filter(isWanted) }))
    .filter(({ groups }) => groups.length > 0);
  if (assignments.length === 0)
    throw new GraderError('nothing to verify: no group here has "cases"');
  return assignments;
}
