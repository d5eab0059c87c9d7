import { existsSync } from "node:fs";
import { configName, loadAssignment, requireGroups } from "../assignment/load.ts";
import { GraderError } from "../base/errors.ts";
import { bundledAssignments } from "../base/install.ts";
import { verify } from "../engine/verify.ts";
import { goldenWarnings, requireGoldens } from "../judge/goldens.ts";
import { hasFailed, type Report } from "../report/model.ts";
import { renderVerify } from "../report/terminal.ts";
import { Slots } from "../run/slots.ts";
import { type CommonFlags, publicSeed } from "./flags.ts";
import { deliver, say, tell, warn } from "./output.ts";

export async function run(given: string[], flags: CommonFlags & { update?: boolean }) {
  const usual = existsSync(configName) ? ["."] : [...bundledAssignments().values()];
  const loaded = (given.length > 0 ? given : usual).map(loadAssignment);
  const { group: names = [], update } = flags;
  requireGroups(loaded, names);
  const assignments = loaded
    .map((one) => ({
      ...one,
      groups: one.groups.filter(
        ({ name, cases }) => cases.length > 0 && (names.length === 0 || names.includes(name)),
      ),
    }))
    .filter(({ groups }) => groups.length > 0);
  if (assignments.length === 0)
    throw new GraderError('nothing to verify: no group here has "cases"');
  for (const assignment of assignments) {
    if (!update) requireGoldens(assignment);
    goldenWarnings(assignment).forEach(warn);
  }

  const updates: string[] = [];
  const onUpdate = update
    ? (verb: string, path: string) => updates.push(`${verb} ${path}`)
    : undefined;
  const slots = new Slots(flags.jobs);
  const report: Report = {
    version: 1,
    seed: flags.seed ?? publicSeed,
    isolation: "none",
    results: [],
  };
  try {
    for (const one of assignments) report.results.push(await verify(one, { slots, onUpdate }));
  } finally {
    if (update) (flags.json ? tell : say)(updates.sort().join("\n") || "No golden changed.");
  }
  // Every golden counts here, also one that is worth no points.
  const failed = report.results.some(({ checks }) => checks.some(hasFailed));
  if (update && !failed) assignments.forEach(requireGoldens);
  deliver(report, flags, renderVerify);
  return failed ? 1 : 0;
}
