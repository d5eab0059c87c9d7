// The lines that a student reads below the cause of a failed test.

import { posix } from "node:path";
import { cut, filesOf, splitLines, type Tree } from "@goldleaf/base";
import { isLibraryFrame, isLibraryName, ownFrames, withoutScratchPaths } from "#languages";
import { type Fault, type Frame, lineOf } from "#model";
import type { TestFailure } from "../frameworks/events.ts";
import type { ProjectFiles } from "../frameworks/framework.ts";

const maxLogLines = 20;
const maxPrintedLines = 8;
const maxStatementLines = 6;

interface Failed {
  stack: Frame[];
  message: string;
  printed?: string;
  isLoading: boolean;
  /** Where two values differ. It is shown in place of the message. */
  difference?: string;
}

/**
 * Shows the line of the test, the message if it is too long for the cause, the lines of the student's
 * code, and what was printed.
 */
export function logOfTest(
  { stack, message, printed, isLoading, difference }: Failed,
  project: ProjectFiles,
) {
  const isLong = difference === undefined && (message.includes("\n") || message.length > 240);
  const lastPrinted = printed?.trim() ? printed.trimEnd().split("\n").slice(-maxPrintedLines) : [];
  return [
    ...(isLoading ? [] : testLines(stack, project)),
    ...(isLong ? message.split("\n").slice(0, maxLogLines) : []).map((line) => cut(line, 240)),
    ...(difference ? [withoutScratchPaths(difference)] : []),
    ...ownLines(ownFrames(stack, project.own)),
    ...(lastPrinted.length > 0 ? ["Printed during the test:", ...lastPrinted.map(indented)] : []),
  ].join("\n");
}

/** A framework's own account of a failure, without the frames of libraries. */
export function logOfDetails({ details = "", message }: TestFailure): string {
  const lines = splitLines(details)
    .map((line) => cut(line.trimEnd(), 240))
    .filter((line) => line !== "" && !isLibraryFrame(line));
  // Java names the failure first and Python last, so both ends are kept.
  const half = maxLogLines / 2;
  const kept =
    lines.length > maxLogLines ? [...lines.slice(0, half), "…", ...lines.slice(1 - half)] : lines;
  const isOnlyTheMessage = kept.length === 1 && message !== "" && kept[0]?.endsWith(message.trim());
  return isOnlyTheMessage ? "" : kept.join("\n");
}

/** What an instrument saw. */
export function faultLog(fault: Fault | undefined): string | undefined {
  const { frames = [], detail } = fault ?? {};
  const lines = [...ownLines(frames), ...(detail ? [detail.what, ...ownLines(detail.frames)] : [])];
  return lines.join("\n") || undefined;
}

export const oneLine = (text = ""): string | undefined =>
  cut(
    text
      .slice(0, 2000)
      .trim()
      // pytest explains its values on further lines, which the log shows.
      .replace(/\n\s*\+ +where .*/s, "")
      .replace(/\s*\n\s*/g, " "),
    240,
  ) || undefined;

const indented = (line: string) => `    ${cut(line, 240)}`;

/** The line of the test that was running, and that of its caller if it lies in a helper. */
function testLines(stack: Frame[], { tree, own, knownTests = [] }: ProjectFiles): string[] {
  const given = new Map(
    [...tree].filter(
      ([path]) =>
        !own.has(path) &&
        !isLibraryName(posix.basename(path)) &&
        !path.startsWith("gradescope_utils/"),
    ),
  );
  const frames = ownFrames(stack, given).filter(
    ({ file }, at) => at === 0 || knownTests.some((test) => test.file === file),
  );
  return frames
    .slice(0, 2)
    .toReversed()
    .flatMap((frame) => [
      `The test, ${lineOf(frame)}:`,
      ...statementAt(frame, given).map(indented),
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
  return lines.slice(0, Math.max(end, 0) + 1).map((text) => text.replace(indent, "").trimEnd());
}

const ownLines = (frames: Frame[]) =>
  frames.flatMap((frame) => [`Your code, ${lineOf(frame)}:`, `    ${frame.code}`]);
