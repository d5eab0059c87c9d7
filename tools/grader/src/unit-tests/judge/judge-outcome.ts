// From what became of one test to its status, its cause and its log.

import { posix } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { cut, filesOf, type Tree } from "@goldleaf/base";
import { resultOf } from "#checks";
import {
  compilerError,
  firstErrors,
  frameIn,
  isLibraryName,
  ownFrames,
  withoutScratchPaths,
} from "#languages";
import {
  type Cause,
  type CheckResult,
  type Fault,
  type Frame,
  lineOf,
  type Status,
  statusOf,
} from "#model";
import type { UnitTest } from "../frameworks/events.ts";
import type { LabFiles } from "../frameworks/framework.ts";
import { hasPassed, type TestOutcome } from "../run/run-suite.ts";
import { oneLine } from "./judge-test.ts";
import { plainCause } from "./plain-cause.ts";

const maxPrintedLines = 8;
const maxStatementLines = 6;

/** With `isGuarded`, the test's file has hidden tests too, so nothing that is not this test's own is quoted. */
export function judgeOutcome(
  test: UnitTest,
  outcome: TestOutcome,
  lab: LabFiles,
  isGuarded: boolean,
): CheckResult {
  const { unbuilt, failure, stopped, during, score, printed } = outcome;
  const failed = (status: Status, cause: Cause, log?: string): CheckResult => ({
    ...resultOf(test.name, status, cause),
    log: log || undefined,
  });
  if (hasPassed(outcome, test.weight)) return resultOf(test.name, "passed");
  if (unbuilt !== undefined) {
    const log = firstErrors(Buffer.from(unbuilt)).replace(/(?<![\w./])\.\/(?=\w)/g, "");
    const said =
      compilerError(log) ??
      log.split("\n").find((line) => /error/.test(line)) ??
      log.split("\n")[0] ??
      "";
    const [, file = "", line] = /^([^\s:]+):(\d+)/.exec(said) ?? [];
    const at = frameIn(lab.own, file, Number(line));
    const cause = plainCause(log, at, lab, false) ?? {
      kind: "tests-unbuilt",
      said: cut(said, 300),
      isOwn: at && true,
    };
    return failed("build-failed", cause, isGuarded && !at ? undefined : log);
  }
  if (outcome.isUnreported) return failed("crashed", { kind: "test-unreported" });
  if (!failure && !stopped && outcome.isSkipped)
    return failed("wrong-output", { kind: "test-skipped" });

  const stack = failure?.stack ?? stopped?.stack ?? [];
  const frames = ownFrames(stack, lab.own);
  const [at] = frames;
  const isLoading = during === "loading";
  const parent = typeof during === "object" ? during.parent : undefined;
  const message = withoutScratchPaths(stripVTControlCharacters(failure?.message ?? "")).trim();
  const log = [
    isLoading ? [] : testLines(stack, lab),
    message.includes("\n") || message.length > 240
      ? message
          .split("\n")
          .slice(0, 20)
          .map((line) => cut(line, 240))
      : [],
    ownLines(frames),
    printed?.trim()
      ? [
          "Printed during the test:",
          ...printed
            .trimEnd()
            .split("\n")
            .slice(-maxPrintedLines)
            .map((line) => `    ${cut(line, 240)}`),
        ]
      : [],
  ]
    .flat()
    .join("\n");

  if (stopped || failure?.kind === "exit") {
    const { ending, isWaiting } = stopped ?? {};
    const cause = {
      kind: "test-stopped",
      ending: ending?.by === "status" ? undefined : ending,
      isWaiting,
      at,
      isLoading,
      parent,
    } as const;
    return failed(isWaiting ? "timed-out" : ending ? statusOf(ending) : "crashed", cause, log);
  }
  const isError = failure?.kind === "error";
  const plain = isError ? plainCause(message, at, lab, isLoading) : undefined;
  const said = oneLine(isError ? message.replace(/\nCell \d+ of the notebook.*/gs, "") : message);
  if (plain || isLoading)
    return failed("crashed", plain ?? { kind: "not-loaded", file: test.file, said, at }, log);
  // A failed test never earns all of its weight.
  const share = test.weight && score !== undefined ? Math.max(0, score / test.weight) : 0;
  const credit = share < 1 ? share : 0;
  return {
    ...failed(
      isError ? "crashed" : "wrong-output",
      { kind: "test-failed", credit, said, at, parent, isError },
      log,
    ),
    credit,
  };
}

/** The line of the test that was running, and that of its caller if it lies in a helper. */
function testLines(stack: Frame[], { tree, own, testFiles }: LabFiles): string[] {
  const given = new Map(
    [...tree].filter(
      ([path]) =>
        !own.has(path) &&
        !isLibraryName(posix.basename(path)) &&
        !path.startsWith("gradescope_utils/"),
    ),
  );
  const frames = ownFrames(stack, given).filter(
    ({ file }, at) => at === 0 || testFiles.includes(file),
  );
  return frames
    .slice(0, 2)
    .toReversed()
    .flatMap((frame) => [
      `The test, ${lineOf(frame)}:`,
      ...statementAt(frame, given).map((line) => `    ${cut(line, 240)}`),
    ]);
}

/** A call may go on over several lines. */
function statementAt({ file, line }: Frame, tree: Tree): string[] {
  const lines = `${filesOf(tree).get(file)}`
    .split("\n")
    .slice(line - 1, line - 1 + maxStatementLines);
  const balance = (text: string) => text.split(/[([]/).length - text.split(/[)\]]/).length;
  const end = lines.findIndex((_, at) => balance(lines.slice(0, at + 1).join("")) <= 0);
  const indent = /^\s*/.exec(lines[0] ?? "")?.[0] ?? "";
  return lines.slice(0, Math.max(end, 0) + 1).map((one) => one.replace(indent, "").trimEnd());
}

const ownLines = (frames: Frame[]) =>
  frames.flatMap((frame) => [`Your code, ${lineOf(frame)}:`, `    ${frame.code}`]);

/** What an instrument saw, as a test's log. */
export const faultLog = ({ frames, detail }: Fault): string | undefined =>
  [...ownLines(frames), ...(detail ? [detail.what, ...ownLines(detail.frames)] : [])].join("\n") ||
  undefined;
