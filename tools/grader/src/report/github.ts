// Annotations and a job summary for GitHub Actions.

import { cut, printable, printableLine } from "@goldleaf/base";
import { type Check, hasFailed, hasFullMarks, type Report, type Result } from "#model";
import { failureLines } from "./evidence-text.ts";
import { headlineFailures } from "./what-to-show.ts";
import { describeMissingFile, messageOf } from "./wording/describe-cause.ts";
import { labelOf } from "./wording/names.ts";
import { formatScore } from "./wording/scores.ts";

/** GitHub shows at most this many errors in one step, and as many warnings. */
const maxAnnotations = 10;
const maxSummaryCharacters = 200_000;
const maxSummaryRows = 300;

/**
 * Escapes `::` and `##[`, so that GitHub does not read the text as a workflow command. Indenting would not
 * be enough, because the runner trims each line.
 */
export const defuse = (text: string): string =>
  text.replace(/##\[/g, "##\\[").replace(/^([^\S\n]*):(?=:)/gm, "$1:\\");

/** Gives a path as the repository knows it, or undefined for a file that is not in there. */
export interface Locator {
  source(file: string): string | undefined;
  golden(path: string): string | undefined;
}

interface Annotation {
  level: "error" | "warning";
  title: string;
  message: string;
  file?: string;
  line?: number;
}

export function renderAnnotations({ results }: Report, locate: Locator): string {
  const all = results.flatMap((result) => annotationsOf(result, locate));
  const levels = ["error", "warning"].map((level) =>
    all.filter((annotation) => annotation.level === level),
  );
  return levels.flatMap((some) => some.slice(0, maxAnnotations).map(commandOf)).join("");
}

function annotationsOf(result: Result, locate: Locator): Annotation[] {
  const { build, stopped } = result;
  const title = messageOf(build ?? stopped ?? {});
  const level = build?.graded ? "warning" : "error";
  const file = build?.source && locate.source(build.source.file);
  const general: Annotation[] = title
    ? [{ level, title, message: build?.log || title, file, line: build?.source?.line }]
    : [];
  if (stopped) return general;

  const headlines = headlineFailures(result);
  const failures = result.checks
    .filter(hasFailed)
    .toSorted((a, b) => Number(headlines.has(b)) - Number(headlines.has(a)));
  return [
    ...general,
    ...failures.map(
      (check): Annotation => ({
        level: check.counts && !check.bonus ? "error" : "warning",
        title: `${result.assignment}: ${labelOf(check)}`,
        message: [messageOf(check), ...failureLines(check)].join("\n"),
        ...placeOf(check, locate),
      }),
    ),
    ...result.missingFiles.map(
      (missing): Annotation => ({
        level: "warning",
        title: `${result.assignment}: ${missing.name}`,
        message: describeMissingFile(missing),
      }),
    ),
  ];
}

/** The student's own line where an instrument names one, else the golden's first line that differs. */
function placeOf({ evidence, counterexample }: Check, locate: Locator) {
  const [frame] = (counterexample?.fault ?? evidence?.fault)?.frames ?? [];
  const source = frame && locate.source(frame.file);
  if (source) return { file: source, line: frame.line };
  const rows = evidence?.diff ?? [];
  const first = rows.findIndex(({ kind }) => kind === "missing" || kind === "extra");
  const line = rows[first]?.expectedLine ?? rows[first - 1]?.expectedLine ?? 1;
  return { file: evidence?.golden && locate.golden(evidence.golden), line };
}

function commandOf({ level, title, message, file, line }: Annotation): string {
  const encode = (text: string, special: RegExp) =>
    defuse(text).replace(special, encodeURIComponent);
  const properties = Object.entries({
    ...(file && { file, line: line ?? 1 }),
    title: cut(title, 200),
  }).map(([name, value]) => `${name}=${encode(printableLine(`${value}`), /[%:,]/g)}`);
  return `::${level} ${properties.join(",")}::${encode(cut(printable(message), 4000), /[%\n]/g)}\n`;
}

/** A table of scores, and below it what the terminal showed. */
export function renderSummary({ results }: Report, terminal: string): string {
  const plain = (text: string) =>
    cut(printableLine(text), 100).replace(/[!-/:-@[-`{-~]/g, (char) => `&#${char.charCodeAt(0)};`);
  const rows = results.slice(0, maxSummaryRows).map((result) => {
    const mark = hasFullMarks(result) ? "✅" : "❌";
    return `| ${mark} | ${plain(result.assignment)} | ${plain(result.submission)} | ${formatScore(result)} |`;
  });
  const text = cut(terminal, maxSummaryCharacters);
  // Longer than any run of backticks inside, so that nothing inside can close it.
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = "`".repeat(longest + 1);
  const table = ["| | Assignment | Submission | Score |", "|---|---|---|--:|", ...rows];
  return ["### Goldleaf", "", ...table, "", `${fence}text`, text.trimEnd(), fence, "", ""].join(
    "\n",
  );
}
