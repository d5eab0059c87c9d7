import { type GradedProgram, ownSource, type PreparedGroup } from "#checks";
import type { InstructorTools } from "#grading";
import { canRecord } from "#instruments";
import type { Case, Suspect } from "#model";
import { rankLines, strongest, writtenByStudent } from "./rank.ts";
import { type CaseInGroup, inputsToCompare, recordRuns } from "./record-runs.ts";

/** The student's lines that set the wrong output on `shown`, and others, apart from the right ones. */
export async function findSuspects(
  shown: CaseInGroup,
  nearMisses: Case[],
  groups: PreparedGroup[],
  student: GradedProgram,
  tools: InstructorTools,
): Promise<Suspect[] | undefined> {
  const own = ownSource(student.program, tools.assignment);
  if (!canRecord(own)) return undefined;
  const runs = await recordRuns([shown], shown, student, tools);
  // With undefined behaviour, the build that records may not fail at all.
  if (!runs[0]?.hasFailed) return undefined;
  for (const candidates of inputsToCompare(shown, nearMisses, groups))
    runs.push(...(await recordRuns(candidates, shown, student, tools)));
  const starter = tools.assignment.starter?.tree ?? new Map();
  const suspects = writtenByStudent(strongest(rankLines(runs, own)), starter);
  return suspects.length > 0 ? suspects : undefined;
}
