// Checks that the `alone` line works. A student must not lose a test because that line cannot run it.

import { GraderError } from "@goldleaf/base";
import type { UnitTest } from "../frameworks/events.ts";
import { openSuite } from "../run/open-suite.ts";
import { runBatch } from "../run/run-suite.ts";
import type { TestSetup } from "../run/setup.ts";

/** Only staff may see the line's log, since it comes from the solution. */
export async function requireAloneWorks(
  test: UnitTest,
  setup: TestSetup,
  { withLog }: { withLog: boolean },
): Promise<void> {
  const { solution } = setup.context;
  const open = solution && (await openSuite(solution, setup));
  if (!open?.suite.hasAloneLine) return;
  const { run } = await runBatch({ tests: [test], isAlone: true }, open);
  if (run.outcomes.has(test)) return;
  throw new GraderError(
    `group ${setup.group.name}: with the solution, "alone" does not report the test ${test.name}\n${withLog ? run.line?.log : ""}`.trimEnd(),
  );
}
