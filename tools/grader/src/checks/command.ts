// `command: LINE`: one check, which a shell line passes by exiting with 0.
import * as z from "zod";
import { text } from "../assignment/values.ts";
import { cut, decodeOutput } from "../base/text.ts";
import { firstErrors, withoutScratchPaths } from "../languages/logs.ts";
import type { Group } from "../model/assignment.ts";
import type { Outcome } from "../model/job.ts";
import type { CheckResult } from "../model/verdict.ts";
import { statusOf } from "../sandbox/ending.ts";
import { defineKind } from "./kind.ts";
import { resultOf } from "./results.ts";
import { runShellLine } from "./shell-line.ts";

export const command = defineKind({
  key: "command",
  keys: {
    command: text.describe("A shell line in the built submission. Exit 0 passes."),
    deduct: z
      .number()
      .positive()
      .optional()
      .describe("When it fails, each line of its stdout costs this many points."),
  },
  needs: ({ command }) => ({ shellLines: { command } }),

  prepare: async ({ command: line, deduct }, group, { assignment }) => ({
    checks: [{ name: group.name, weight: 1 }],
    async run({ program }) {
      // Only stdout is counted, so stderr must not be mixed into it.
      const more = { log: deduct === undefined };
      const { outcome, ending } = await runShellLine(program, line, group, assignment, more);
      if (ending === undefined) return [resultOf(group.name, "passed")];
      const partial =
        deduct !== undefined && ending.by === "status" && deducted(outcome, deduct, group);
      if (partial) return [partial];
      const result = resultOf(group.name, statusOf(ending), { kind: "command", line, ending });
      return [{ ...result, log: firstErrors(Buffer.concat([outcome.stdout, outcome.stderr])) }];
    },
  }),
});

const maxShown = 20;

/** Undefined if there is no line to count. */
function deducted(
  { stdout }: Outcome,
  each: number,
  { name, points }: Group,
): CheckResult | undefined {
  const lines = withoutScratchPaths(decodeOutput(stdout))
    .split("\n")
    .filter((line) => line.trim() !== "");
  if (lines.length === 0) return undefined;
  const shown = lines.slice(0, maxShown).map((line) => cut(line.trimEnd(), 240));
  const rest = lines.length > maxShown ? [`… and ${lines.length - maxShown} more lines`] : [];
  return {
    ...resultOf(name, "wrong-output", {
      kind: "findings",
      count: lines.length,
      each: points > 0 ? each : 0,
    }),
    credit: points > 0 ? Math.max(0, 1 - (lines.length * each) / points) : 0,
    log: [...shown, ...rest].join("\n"),
  };
}
