// `command: LINE`: one check, which a shell line passes by exiting with 0.
import { posix } from "node:path";
import { cut, decodeOutput, type Tree } from "@goldleaf/base";
import type { Outcome } from "@goldleaf/sandbox";
import * as z from "zod";
import { text } from "#assignment";
import type { Program } from "#build";
import { firstErrors, languageOf, withoutScratchPaths } from "#languages";
import { type Assignment, type CheckResult, type Group, statusOf } from "#model";
import { measureCoverage } from "./coverage.ts";
import { defineKind } from "./kind.ts";
import { resultOf } from "./results.ts";
import { runShellLine } from "./shell-line.ts";

export const command = defineKind({
  key: "command",
  keys: {
    command: text.describe(
      "A shell line in the built submission, under the build's limits. Exit 0 passes. It can give its own reason, in a line that starts with `Goldleaf: `.",
    ),
    deduct: z
      .number()
      .positive()
      .optional()
      .describe(
        "When `command` fails, each line of its stdout costs this many points. All the points are lost if it prints no line, is ended by a signal or a limit, or a source file is missing.",
      ),
    coverage: z
      .array(text)
      .min(1)
      .optional()
      .describe(
        "Report what share of the lines in these files `command` runs. Patterns are as in .gitignore.",
      ),
  },
  needs: ({ command }) => ({ shellLines: { command } }),

  prepare: async ({ command: line, deduct, coverage }, group, context) => ({
    checks: [{ name: group.name, weight: 1 }],
    async run({ program }) {
      const result = await judgeLine(program, line, deduct, group, context.assignment);
      // A run that was stopped early wrote no coverage data, or only part of it.
      const isCutShort = result.cause?.kind === "command" && result.cause.ending.by !== "status";
      if (coverage === undefined || isCutShort) return [result];
      const found = await measureCoverage(program, line, coverage, group, context);
      if (result.cause === undefined) {
        const isPointless = found.kind === "no-coverage" && group.points === 0;
        return [isPointless ? resultOf(group.name, "skipped", found) : { ...result, cause: found }];
      }
      if (found.kind === "no-coverage") return [result];
      return [{ ...result, cause: { kind: "both", causes: [result.cause, found] } }];
    },
  }),
});

/** A command can print a line like this to give its own reason for failing. */
const ownMessage = /^Goldleaf: (.*)\n?/gm;

async function judgeLine(
  program: Program,
  line: string,
  deduct: number | undefined,
  group: Group,
  assignment: Assignment,
): Promise<CheckResult> {
  // Only stdout is counted, so stderr must not be mixed into it.
  const more = { log: deduct === undefined };
  const { outcome, ending } = await runShellLine(program, line, group, assignment, more);
  if (ending === undefined) return resultOf(group.name, "passed");
  const partial =
    deduct !== undefined &&
    ending.by === "status" &&
    !namesAbsentSource(outcome, line, (await program.build()).tree, assignment, group) &&
    deducted(outcome, deduct, group);
  if (partial) return partial;
  const printed = decodeOutput(Buffer.concat([outcome.stdout, outcome.stderr]));
  const said = ending.by === "status" ? [...printed.matchAll(ownMessage)].at(-1)?.[1] : undefined;
  const cause = { kind: "command", line, ending, said: said && cut(said, 400) } as const;
  const log = firstErrors(Buffer.from(printed.replace(ownMessage, "")));
  return { ...resultOf(group.name, statusOf(ending), cause), log };
}

/**
 * A linter may report a missing file as a single finding. The student must not then earn the rest of
 * the points.
 */
function namesAbsentSource(
  { stdout }: Outcome,
  line: string,
  built: Tree,
  { submission }: Assignment,
  { provide }: Group,
): boolean {
  const findings = decodeOutput(stdout).split("\n");
  return [...submission.files, ...line.split(/[\s"']+/)]
    .filter((word) => languageOf(word) && !word.startsWith("/"))
    .filter((word) => ![built, provide?.tree].some((tree) => tree?.has(posix.normalize(word))))
    .some((word) => findings.some((finding) => finding.split(/[\s:"']+/).includes(word)));
}

const maxShown = 20;

/** Deducts points for each line of output. Returns undefined if there are no lines to count. */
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
