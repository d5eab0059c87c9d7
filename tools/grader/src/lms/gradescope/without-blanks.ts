// Gradescope cannot leave a score blank for staff to look into, so a test that would be left blank
// fails there instead.

import type { PreparedGroup } from "#checks";
import type { CheckResult } from "#model";
import { messageOf } from "#report";

/** The same group, which calls `tellStaff` for each test that it fails in place of leaving it blank. */
export function withoutBlanks(
  prepared: PreparedGroup,
  tellStaff: (text: string) => void,
): PreparedGroup {
  function settle(result: CheckResult): CheckResult {
    const { name, cause } = result;
    if (cause?.kind !== "disputed" && cause?.kind !== "unexplained") return result;
    tellStaff(`${prepared.group.name}/${name} counts as failed: ${messageOf(result)}`);
    return cause.kind === "disputed"
      ? { ...result, status: cause.status, cause: cause.cause }
      : { ...result, status: "crashed" };
  }
  return { ...prepared, run: async (student) => (await prepared.run(student)).map(settle) };
}
