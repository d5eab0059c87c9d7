// `grade verify` on the assignments that the user named, with or without --update.
import { type Loaded, loadAssignment } from "../assignment/load.ts";
import { type Move, makeMove } from "../assignment/loose-inputs.ts";
import { selectGroups, unknownGroups } from "../assignment/select-groups.ts";
import { caseWarnings, staffWarnings } from "../assignment/warnings.ts";
import { GraderError } from "../base/errors.ts";
import { mapSettled } from "../base/map-settled.ts";
import { isInside, writeWhole } from "../base/paths.ts";
import { vocabulary } from "../checks/kinds.ts";
import { goldenMistakes } from "../compare/golden-mistakes.ts";
import type { Machine } from "../model/machine.ts";
import type { Report } from "../model/report.ts";
import { hasFailed } from "../model/verdict.ts";
import { isVaried } from "./bugs/beyond-the-cases.ts";
import { refuse } from "./open-assignment.ts";
import { prepareGroups, reportOf, withSession } from "./session.ts";
import { type GoldenUpdate, updateGoldens } from "./update-goldens.ts";
import { canVerify, verify, verifyPlan } from "./verify.ts";

export interface VerifyRequest {
  groupNames: string[];
  seed: string;
  update: boolean;
}

export interface Verified {
  report: Report;
  /** A golden that is worth no points counts too, but a note that the solution fails does not. */
  hasFailures: boolean;
  moves: Move[];
  updates: GoldenUpdate[];
}

export async function verifyAll(dirs: string[], machine: Machine, request: VerifyRequest) {
  const { groupNames, seed, update } = request;
  const loaded = dirs.map((dir) => loadAssignment(dir, vocabulary, update));
  const assignments = loaded.map(({ assignment }) => assignment);
  const selected = assignments.map((one) => ({ ...one, groups: selectGroups(one, groupNames) }));
  const mistakes = loaded.flatMap((one) => one.mistakes);
  refuse([
    ...(mistakes.length > 0 ? mistakes : unknownGroups(assignments, groupNames)),
    ...(update ? [] : selected.flatMap(goldenMistakes)),
  ]);
  assignments.flatMap(staffWarnings).forEach(machine.warn);

  const wanted = loaded.filter(({ assignment }) =>
    canVerify(assignment, selectGroups(assignment, groupNames)),
  );
  if (wanted.length === 0) {
    throw new GraderError('nothing to verify: there is no solution, and no group with "cases"');
  }
  const parts = await mapSettled(wanted, wanted.length, (one) => verifyOne(one, machine, request));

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
    report: { seed, isolation, results, varied },
    hasFailures,
    moves,
    updates,
  } satisfies Verified;
}

function verifyOne({ assignment, moves: all }: Loaded, machine: Machine, request: VerifyRequest) {
  const plan = verifyPlan(assignment, selectGroups(assignment, request.groupNames), request.seed);
  const moves = all.filter(({ from }) =>
    plan.groups.some(({ source }) => source.casesDir && isInside(from, source.casesDir)),
  );
  return withSession(assignment, machine, plan, async (session): Promise<Verified> => {
    // An answer that the instructor has just brought is what the reference is checked against.
    const { groups, updates } = request.update
      ? await updateGoldens(
          session,
          moves.map(({ to }) => to),
        )
      : { groups: session.groups, updates: [] };
    const results = await verify(session, groups);
    const withGoldens = groups
      .filter(({ source }) => source.cases.length > 0)
      .map(({ name }) => name);
    const hasFailures = results.some(({ checks }) =>
      checks.some(
        (check) => hasFailed(check) && (check.counts || withGoldens.includes(check.group)),
      ),
    );
    if (request.update && !hasFailures) refuse(goldenMistakes({ ...assignment, groups }));
    // A solution that is at fault would drop every input, which says nothing about the rules.
    const prepared = hasFailures ? [] : await prepareGroups(session, groups.filter(isVaried));
    const varied = prepared.flatMap(({ variation }) => variation ?? []);
    return { report: { ...reportOf(session, results), varied }, hasFailures, moves, updates };
  });
}
