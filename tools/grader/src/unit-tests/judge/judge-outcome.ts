// Turns the outcome of one test into its status, its cause and its log.

import { stripVTControlCharacters } from "node:util";
import { cut } from "@goldleaf/base";
import { resultOf } from "#checks";
import {
  asksForInput,
  compilerError,
  firstErrors,
  frameIn,
  languageOf,
  ownFrames,
  readError,
  withoutScratchPaths,
} from "#languages";
import { type Cause, type CheckResult, type Status, statusOf } from "#model";
import type { LineEnding, UnitTest } from "../frameworks/events.ts";
import type { ProjectFiles } from "../frameworks/framework.ts";
import { commonCause } from "./common-cause.ts";
import { describeCompared } from "./compared.ts";
import { blameFailedCell, logOfFailedCells } from "./failed-cells.ts";
import { hasPassed, roundingError, type TestOutcome } from "./outcome.ts";
import { stackOf } from "./read-run.ts";
import { logOfDetails, logOfTest, oneLine } from "./test-log.ts";

interface Judgement {
  status: Status;
  cause: Cause;
  credit?: number;
  log?: string;
}

/** With `isBesideSecrets`, nothing is quoted that could be part of another test. */
export function judgeOutcome(
  test: UnitTest,
  outcome: TestOutcome,
  project: ProjectFiles,
  isBesideSecrets: boolean,
): CheckResult {
  if (hasPassed(test, outcome)) return resultOf(test.name, "passed");
  const {
    status,
    cause,
    credit = 0,
    log,
  } = outcome.unbuilt !== undefined
    ? judgeUnbuilt(outcome.unbuilt, project, isBesideSecrets)
    : outcome.isUnreported
      ? judgeUnreported(outcome.line, project, isBesideSecrets)
      : judgeFailure(test, outcome, project);
  return { ...resultOf(test.name, status, cause), credit, log: log || undefined };
}

function judgeUnbuilt(errors: string, project: ProjectFiles, isBesideSecrets: boolean): Judgement {
  const log = firstErrors(Buffer.from(errors)).replace(/(?<![\w./])\.\/(?=\w)/g, "");
  const lines = log.split("\n");
  const said = compilerError(log) ?? lines.find((line) => /error/.test(line)) ?? lines[0] ?? "";
  const [, file = "", line] = /^([^\s:]+):(\d+)/.exec(said) ?? [];
  const at = frameIn(project.own, file, Number(line));
  const cause = commonCause(log, at, project, false) ?? {
    kind: "tests-unbuilt",
    said: cut(said, 300),
    isOwn: at && true,
  };
  return { status: "build-failed", cause, log: isBesideSecrets && !at ? undefined : log };
}

/** All that is known of a test which a shell line did not report is how the line ended. */
function judgeUnreported(
  line: LineEnding | undefined,
  { own }: ProjectFiles,
  isBesideSecrets: boolean,
): Judgement {
  if (line === undefined) return { status: "crashed", cause: { kind: "test-unreported" } };
  const { otherFailure, hasTests } = line;
  // What the line printed, and a piece of its results, may quote a hidden test.
  const log = isBesideSecrets ? "" : line.log;
  const problem = isBesideSecrets ? line.problem && "they are damaged" : line.problem;
  const exitCode = line.ending?.by === "status" ? line.ending.exitCode : undefined;
  const said = !hasTests && exitCode !== undefined && compilerError(log);
  if (said) return { status: "build-failed", cause: { kind: "tests-unbuilt", said }, log };

  if (asksForInput(`${otherFailure?.details}\n${log}`)) {
    const [at] = otherFailure ? ownFrames(stackOf(otherFailure), own) : [];
    return { status: "crashed", cause: { kind: "reads-input", at, isLoading: true } };
  }
  const ending = exitCode === undefined ? line.ending : undefined;
  // A run that reports no failure and names no error has been ended from within.
  const hasExited = !ending && !otherFailure && !readError(log);
  return {
    status: ending ? statusOf(ending) : "crashed",
    cause: {
      kind: "test-unreported",
      ending,
      problem,
      said: oneLine(otherFailure?.message),
      exitCode: hasExited ? (exitCode ?? 0) : undefined,
    },
    log: [otherFailure && logOfDetails(otherFailure), otherFailure && log.length > 600 ? "" : log]
      .filter(Boolean)
      .join("\n"),
  };
}

function judgeFailure(test: UnitTest, outcome: TestOutcome, project: ProjectFiles): Judgement {
  const { failure, stopped, during, score, printed } = outcome;
  if (!failure && !stopped && outcome.isSkipped)
    return { status: "wrong-output", cause: { kind: "test-skipped" } };

  const stack = failure?.stack ?? stopped?.stack ?? [];
  const [at] = ownFrames(stack, project.own);
  const isLoading = during === "loading";
  const parent = typeof during === "object" ? during.parent : undefined;
  const message = withoutScratchPaths(stripVTControlCharacters(failure?.message ?? "")).trim();
  const { headline = message, log: shown = message } =
    (failure?.kind === "assertion" && languageOf(test.file)?.splitAssertion?.(message)) || {};
  const compared = failure?.compared && describeCompared(failure.compared);
  const ofTest =
    failure?.details === undefined
      ? logOfTest({ stack, message: shown, printed, isLoading, difference: compared?.log }, project)
      : logOfDetails(failure);
  const parts = test.hidesErrors && !isLoading ? [] : [ofTest, logOfFailedCells(failure, project)];
  const log = parts.filter(Boolean).join("\n");
  const ofCell = blameFailedCell(failure, project);
  if (ofCell) return { ...ofCell, log };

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
    return { status: isWaiting ? "timed-out" : ending ? statusOf(ending) : "crashed", cause, log };
  }
  const isError = failure?.kind === "error";
  const common = isError ? commonCause(message, at, project, isLoading) : undefined;
  const said = oneLine(message);
  const plainer = compared ? withoutScratchPaths(compared.said) : oneLine(headline);
  if (common) return { status: "crashed", cause: common, log };
  if (isLoading)
    return {
      status: "crashed",
      cause: { kind: "not-loaded", file: test.file, said: plainer, at },
      log,
    };
  // A failed test never earns all of its weight.
  const share = test.weight && score !== undefined ? Math.max(0, score / test.weight) : 0;
  const credit = share < 1 - roundingError ? share : 0;
  return {
    status: isError ? "crashed" : "wrong-output",
    cause: {
      kind: "test-failed",
      credit,
      said,
      at,
      parent,
      isError,
      ...(plainer !== said && { plainer }),
    },
    credit,
    log,
  };
}
