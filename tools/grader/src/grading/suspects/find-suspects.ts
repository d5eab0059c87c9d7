import type { GradedProgram, PreparedGroup } from "../../checks/kind.ts";
import { ownSource } from "../../checks/own-source.ts";
import { canRecord } from "../../languages/coverage.ts";
import type { Case } from "../../model/assignment.ts";
import type { Suspect } from "../../model/report.ts";
import type { Session } from "../session.ts";
import { rankLines, strongest } from "./rank.ts";
import { type Candidate, candidatesFor, recordRuns } from "./record-runs.ts";

/** The student's lines that set the wrong output on `shown`, and others, apart from the right ones. */
export async function findSuspects(
  shown: Candidate,
  nearMisses: Case[],
  groups: PreparedGroup[],
  student: GradedProgram,
  session: Session,
): Promise<Suspect[] | undefined> {
  const own = ownSource(student.program, session.assignment);
  if (!canRecord(own)) return undefined;
  const runs = await recordRuns([shown], shown, student, session);
  // With undefined behaviour, the build that records may not fail at all.
  if (!runs[0]?.hasFailed) return undefined;
  for (const candidates of candidatesFor(shown, nearMisses, groups))
    runs.push(...(await recordRuns(candidates, shown, student, session)));
  const suspects = strongest(rankLines(runs, own));
  return suspects.length > 0 ? suspects : undefined;
}
