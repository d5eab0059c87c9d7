// report.json, version 1, of which docs/reference/files.md is the manual. A field may be added here, but
// never renamed or removed.

import type { Check, Counterexample, Failure, MissingFile, Repeat, Report, Result } from "#model";
import { attentionOf } from "./attention.ts";
import { adjustmentReason } from "./wording/describe-adjustment.ts";
import { describeMissingFile, messageOf } from "./wording/describe-cause.ts";
import { inputText } from "./wording/input-text.ts";

/** The report in pieces, a result at a time, since a large class's does not fit in one string. */
export function* jsonPieces(report: Report): Generator<string> {
  const [start, end] = jsonText(reportJson({ ...report, results: [] })).split(
    /(?<=^ {2}"results": \[)/m,
  );
  yield start as string;
  for (const [index, result] of report.results.entries())
    yield `${index > 0 ? "," : ""}${`\n${jsonText(resultJson(result))}`.replaceAll("\n", "\n    ")}`;
  yield `${report.results.length > 0 ? "\n  " : ""}${end}\n`;
}

/** Also escapes what JSON allows but a terminal, or GitHub's log with its `##[`, would act on. */
const jsonText = (value: unknown): string =>
  JSON.stringify(value, null, 2).replace(
    /[\u007f-\u009f]|#(?=#\[)/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

export type ReportJson = ReturnType<typeof reportJson>;

const reportJson = ({
  seed,
  isolation,
  results,
  noted = [],
  bugs,
  questions,
  similar,
  warnings = [],
}: Report) => ({
  version: 1,
  seed,
  isolation,
  results: results.map(resultJson),
  noted: noted.length > 0 ? noted.map(resultJson) : undefined,
  bugs: bugs?.map(({ submissions, status, failure }) => ({
    submissions,
    status,
    // Every bug has an `input` in this format, which is empty for a test or for calls.
    input: { stdin: "", files: {}, args: [] },
    ...failureJson(failure),
  })),
  questions: questions?.map(({ failure, catches, why, answers }) => ({
    ...failureJson(failure),
    submissions: catches,
    why,
    expected: answers?.solution,
    answers: answers?.students,
  })),
  similar,
  warnings: warnings.length > 0 ? warnings : undefined,
});

function failureJson(failure: Failure) {
  if (failure.kind === "test") return { test: { group: failure.group, name: failure.name } };
  if (failure.kind === "calls") return { calls: failure.source };
  return { input: inputText(failure.testCase.input) };
}

function resultJson(result: Result) {
  const { assignment, title, submission, source, people, late, submittedAt, build } = result;
  const { isCommitTime, feedbackPath, handIn, nothingToGrade, automatic, comment } = result;
  return {
    assignment,
    title,
    submission,
    source,
    people,
    late,
    submittedAt,
    isCommitTime,
    feedbackPath,
    handIn,
    nothingToGrade,
    score: result.score,
    maxScore: result.maxScore,
    automatic,
    adjustments: result.adjustments?.map((adjustment) => ({
      kind: adjustment.kind,
      points: adjustment.points,
      reason: adjustmentReason(adjustment),
    })),
    comment,
    comments: result.comments?.length
      ? result.comments.map(({ text, place }) => ({
          text,
          file: place?.file,
          cell: place?.cell,
          line: place?.line,
          isEarlier: place?.isEarlier,
        }))
      : undefined,
    excused: result.excused,
    groups: result.groups.map(({ name, hidden, score, maxScore, bonus, hint, rubric }) => ({
      name,
      hidden,
      score,
      maxScore,
      bonus,
      hint,
      rubric,
    })),
    notes: result.notes.map(({ text }) => text),
    attention: attentionOf(result),
    build: build && {
      message: messageOf(build),
      log: build.log,
      graded: build.graded,
      source: build.source,
      ...repeatJson(build),
    },
    checks: [...result.checks.map(checkJson), ...result.missingFiles.map(missingFileJson)],
  };
}

function checkJson(check: Check) {
  const { group, name, hidden, status, score, maxScore, log, evidence, counterexample } = check;
  return {
    group,
    name,
    hidden,
    status,
    score,
    maxScore,
    visibility: check.visibility,
    message: messageOf(check),
    log,
    ...repeatJson(check),
    evidence: evidence && { ...evidence, ...repeatJson(evidence), isSmallest: undefined },
    counterexample: counterexample ? counterexampleJson(counterexample) : callsJson(check),
    suspects: check.suspects,
  };
}

/** The files themselves are in the --out folder's downloads/. */
const repeatJson = ({ command, downloads }: Repeat) => ({
  command,
  downloads: downloads?.map(({ name }) => name),
});

const counterexampleJson = ({ cause, ...rest }: Counterexample) => ({
  ...rest,
  ...repeatJson(rest),
  message: messageOf({ cause }),
});

function callsJson({ cause }: Check) {
  if (cause?.kind !== "call-differs") return undefined;
  const { calls, expected, actual } = cause;
  return { calls, expected, actual, message: messageOf({ cause }) };
}

/** The format lists a missing file among the checks, in a group that is not among `groups`. */
export const missingFileJson = (file: MissingFile) => ({
  group: "files",
  name: file.name,
  hidden: false,
  status: "missing-file",
  score: 0,
  maxScore: 0,
  message: describeMissingFile(file),
  lookAlike: file.lookAlike,
});
