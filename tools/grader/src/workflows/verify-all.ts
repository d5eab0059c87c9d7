// `grade verify` on the assignments that the user named, with or without --update.

import { GraderError, isInside, mapSettled, writeWhole } from "@goldleaf/base";
import type { Machine } from "@goldleaf/sandbox";
import {
  awaitedSolutionMistakes,
  caseWarnings,
  type Loaded,
  loadAssignment,
  type Move,
  makeMove,
  selectGroups,
  staffWarnings,
  unknownGroups,
} from "#assignment";
import { goldenMistakes } from "#compare";
import { prepareGroups } from "#grading";
import { vocabulary } from "#kinds";
import { hasFailed, isVaried, type Report, type Result } from "#model";
import { warnIfChecksCannotFail } from "./can-fail.ts";
import { refuse } from "./open-assignment.ts";
import { type GoldenUpdate, updateGoldens } from "./update-goldens.ts";
import { canVerify, verify, withToolsToVerify } from "./verify.ts";
import { verifyCorrectExample } from "./verify-correct-example.ts";

export interface VerifyRequest {
  groupNames: string[];
  seed: string;
  update: boolean;
}

export interface Verified {
  report: Report;
  /**
   * A wrong golden counts as a failure even if its group is worth no points. Any other check that is worth
   * no points does not.
   */
  hasFailures: boolean;
  moves: Move[];
  updates: GoldenUpdate[];
}

export async function verifyAll(dirs: string[], machine: Machine, request: VerifyRequest) {
  const { groupNames, seed, update } = request;
  const loaded = dirs.map((dir) => loadAssignment(dir, vocabulary, update));
  const assignments = loaded.map(({ assignment }) => assignment);
  const selected = assignments.map((assignment) => ({
    ...assignment,
    groups: selectGroups(assignment, groupNames),
  }));
  const mistakes = loaded.flatMap(({ mistakes }) => mistakes);
  refuse([
    ...(mistakes.length > 0 ? mistakes : unknownGroups(assignments, groupNames)),
    ...selected.flatMap(awaitedSolutionMistakes),
    ...(update ? [] : selected.flatMap(goldenMistakes)),
  ]);
  assignments.flatMap(staffWarnings).forEach(machine.warn);

  const wanted = loaded.filter(({ assignment }) =>
    canVerify(assignment, selectGroups(assignment, groupNames)),
  );
  if (wanted.length === 0) {
    throw new GraderError('nothing to verify: there is no solution, and no group with "cases"');
  }
  const parts = await mapSettled(wanted, wanted.length, (next) =>
    verifyOne(next, machine, request),
  );

  // From here on nothing is refused, so files may change.
  const [moves, updates] = [
    parts.flatMap((part) => part.moves),
    parts.flatMap((part) => part.updates),
  ];
  moves.forEach(makeMove);
  for (const { file, bytes } of updates) writeWhole(file, bytes);
  assignments.flatMap(caseWarnings).forEach(machine.warn);

  const results = parts.flatMap(({ report }) => report.results);
  const isolation =
    parts.find(({ report }) => report.isolation !== "none")?.report.isolation ?? "none";
  const hasFailures = parts.some((part) => part.hasFailures);
  const varied = parts.flatMap(({ report }) => report.varied ?? []);
  return {
    report: {
      seed,
      isolation,
      results,
      varied,
      chosen: parts.flatMap(({ report }) => report.chosen ?? []),
    },
    hasFailures,
    moves,
    updates,
  } satisfies Verified;
}

function verifyOne({ assignment, moves: all }: Loaded, machine: Machine, request: VerifyRequest) {
  const plan = { groups: selectGroups(assignment, request.groupNames), seed: request.seed };
  const moves = all.filter(({ from }) =>
    plan.groups.some(({ source }) => source.casesDir && isInside(from, source.casesDir)),
  );
  return withToolsToVerify(assignment, machine, plan, async (tools): Promise<Verified> => {
    // An expected output that the instructor has just added is not rewritten. The reference is checked
    // against it instead.
    const { groups, updates } = request.update
      ? await updateGoldens(
          tools,
          plan.groups,
          moves.map(({ to }) => to),
        )
      : { groups: plan.groups, updates: [] };
    const results = await verify(tools, groups);
    const withGoldens = groups
      .filter(({ source }) => source.cases.length > 0)
      .map(({ name }) => name);
    const fails = ({ checks }: Result) =>
      checks.some(
        (check) => hasFailed(check) && (check.counts || withGoldens.includes(check.group)),
      );
    const hasFailures = results.some(fails);
    if (request.update && !hasFailures) refuse(goldenMistakes({ ...assignment, groups }));
    // A faulty solution would reject every new input, so the groups are described only if nothing failed.
    const described = groups.filter((group) => isVaried(group) || group.source.needs.framework);
    const prepared = hasFailures ? [] : await prepareGroups(described, tools);
    const chosen = [
      ...assignment.chosen.map((key) => ({
        what: key,
        value: [assignment.submission[key]].flat().join(", "),
      })),
      ...prepared.flatMap(({ group, howItRuns }) =>
        howItRuns ? { what: group.name, value: howItRuns } : [],
      ),
    ].map((choice) => ({ assignment: assignment.name, ...choice }));
    const varied = prepared.flatMap(({ variation }) => variation ?? []);
    if (!hasFailures) await warnIfChecksCannotFail(groups, tools);
    // Until the reference matches the goldens, it is not known what the example should print.
    const ofExample = hasFailures ? [] : await verifyCorrectExample(tools, groups);
    const isolation = "programOf" in tools ? tools.sandbox.isolation : "none";
    return {
      report: { seed: plan.seed, isolation, results: [...results, ...ofExample], varied, chosen },
      hasFailures: hasFailures || ofExample.some(fails),
      moves,
      updates,
    };
  });
}
