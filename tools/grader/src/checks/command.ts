// `command: LINE`: one check, which a shell line passes by exiting with 0.
import { text } from "../assignment/values.ts";
import { firstErrors } from "../languages/logs.ts";
import { statusOf } from "../sandbox/ending.ts";
import { defineKind } from "./kind.ts";
import { resultOf } from "./results.ts";
import { runShellLine } from "./shell-line.ts";

export const command = defineKind({
  key: "command",
  keys: { command: text.describe("A shell line in the built submission. Exit 0 passes.") },
  needs: ({ command }) => ({ shellLines: { command } }),

  prepare: async ({ command: line }, group, { assignment }) => ({
    checks: [{ name: group.name, weight: 1 }],
    async run({ program }) {
      const { outcome, ending } = await runShellLine(program, line, group, assignment);
      if (ending === undefined) return [resultOf(group.name, "passed")];
      const result = resultOf(group.name, statusOf(ending), { kind: "command", line, ending });
      return [{ ...result, log: firstErrors(outcome.stdout) }];
    },
  }),
});
