// What every format says in the same words.
import { groupBy } from "../base/group-by.ts";
import { count, printable } from "../base/text.ts";
import {
  type Check,
  type Counterexample,
  type DiffRow,
  type Evidence,
  type Fault,
  type Frame,
  type GroupScore,
  hasFailed,
  type Result,
  type Score,
} from "./model.ts";

export const formatScore = ({ score, maxScore }: Score): string => `${score ?? "?"}/${maxScore}`;

export const checksOf = ({ checks }: Result, group: GroupScore): Check[] =>
  checks.filter((check) => check.group === group.name && check.status !== "missing-file");

/** Whether a check's failure costs points. One that does not is a note. */
export const counts = (result: Result, check: Check): boolean =>
  check.status !== "missing-file" &&
  result.groups.some(({ name, maxScore }) => name === check.group && maxScore > 0);

/** The reason, if all checks share one that has nothing to do with their cases. */
export function commonCause({ checks }: Result): Check | undefined {
  const [first, ...rest] = checks.filter(({ status }) => status !== "missing-file");
  const isCommon = rest.every(
    ({ status, message }) => status === first?.status && message === first.message,
  );
  return isCommon && /^(build-failed|bad-submission|error)$/.test(first?.status ?? "")
    ? first
    : undefined;
}

/** What is neither a score nor a failure: repairs, missing files, a build that half failed. */
export const notesOf = ({ notes, checks }: Result): string[] => [
  ...notes,
  ...checks.filter(({ status }) => status === "missing-file").map(({ message }) => message),
];

/**
 * The failures worth reading in full: those with a counterexample or a log, and a group's first of
 * each status for which there is no counterexample.
 */
export function headlineFailures({ checks }: Result): Set<Check> {
  const failures = checks.filter(hasFailed);
  const shrunk = failures
    .filter(({ counterexample }) => counterexample?.shrunk)
    .map(({ status }) => status);
  const others = failures.filter(({ evidence, status }) => evidence && !shrunk.includes(status));
  const firsts = groupBy(others, ({ group, status }) => `${status} ${group}`).values();
  const own = failures.filter(({ counterexample, log }) => counterexample || log);
  return new Set([...own, ...[...firsts].map(([first]) => first as Check)]);
}

export function describeShrinking({ shrunk }: Counterexample): string {
  if (shrunk === undefined) return "On this input";
  const { from, to, stoppedEarly } = shrunk;
  const how = to < from ? `Shrunk from ${count(from, "line")} to ${to}` : "Not shrunk";
  if (stoppedEarly) return `${how} (the search stopped early, so a smaller input may fail too)`;
  return to < from ? how : "No smaller input was found";
}

export const inputsOf = ({ files, stdin }: Evidence): [string, string][] =>
  stdin === "" ? Object.entries(files) : [...Object.entries(files), ["stdin", stdin]];

/** A changed line shows the white space that the eye would miss. */
export function rowText({ kind, text, noNewline }: DiffRow): string {
  if (kind === "same") return printable(text);
  const dotted = printable(text.replace(/^ +| {2,}| (?=\r?$)/g, (gap) => "·".repeat(gap.length)));
  return dotted.replaceAll("\t", "→") + (noNewline ? "  (no newline)" : "");
}

const placeOf = (frame: Frame) => `${frame.function}, ${frame.file}:${frame.line}`;

/** A fault as lines of text. Quoted source is indented. */
export function faultLines(fault: Fault): string[] {
  const [first, ...callers] = fault.frames;
  const own = first
    ? [`${fault.what} in ${placeOf(first)}`, `    ${first.code ?? ""}`.trimEnd()]
    : [fault.what];
  const calls = callers.map((frame) => `  called from ${placeOf(frame)}`);
  return [...own.filter(Boolean), ...calls, ...(fault.detail ? faultLines(fault.detail) : [])];
}

export const labelOf = ({ group, name }: Check): string =>
  name === group ? name : `${group}/${name}`;

/** The people's names where the download has them, else the submission's. */
export const displayName = ({ people = [], submission }: Result): string =>
  people.flatMap(({ name }) => name ?? []).join(", ") || submission;

/** In these runs the output is unfinished, so it is shown as it is, not as a diff. */
export const wasCutShort = ({ status }: Check): boolean =>
  /^(crashed|timed-out|output-limit|memory-limit)$/.test(status);

/** A message as a heading. One that starts with a name, such as a file's, keeps its letter case. */
export const sentence = (message: string): string =>
  message.replace(
    /^(the|line|only|a|on|did|was|used|wrote|crashed|exited|invalid|use|leaked|mismatched|not)\b/,
    (word) => word.charAt(0).toUpperCase() + word.slice(1),
  );

/** The likely cause of a zero: a missing file that the build or the program complains of. */
export function missingBehindZero({ score, build, checks }: Result): Check | undefined {
  if (score !== 0) return undefined;
  const complaints = `${build?.log ?? ""} ${checks[0]?.evidence?.stderr ?? ""}`.toLowerCase();
  // make names the makefile that it did read in brackets.
  const isBlamed = (name: string) => !complaints.includes(`[${name}:`) && complaints.includes(name);
  return checks.find(
    ({ status, name }) => status === "missing-file" && isBlamed(name.toLowerCase()),
  );
}
