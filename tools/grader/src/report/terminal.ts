import type { Colors } from "picocolors/types.ts";
import { groupBy } from "../base/group-by.ts";
import { count, cut, printableLine } from "../base/text.ts";
import { failureLines, indent, paragraphs, textLines } from "./evidence-text.ts";
import { type Check, type GroupScore, hasFailed, type Report, type Result } from "./model.ts";
import { checksOf, commonCause, formatScore, headlineFailures, labelOf, notesOf } from "./view.ts";

/** Of a group's failures that are not shown in full, so many get a line. */
const maxListed = 5;

const text = (lines: string[]) => `${lines.join("\n")}\n`;

/** `grade check`: the groups at a glance, then the failures in full, then the score. */
export function renderCheck({ results, isolation }: Report, color: Colors): string {
  const [result] = results as [Result];
  const notes = notesOf(result);
  if (isolation === "none") notes.push("Ran without a sandbox: only the limits applied.");
  const cause = commonCause(result);
  const headlines = headlineFailures(result);
  const { build } = result;
  const mark = build?.graded ? color.yellow("!") : color.red("✗");
  const headline = build?.message ?? cause?.message;
  const width = Math.max(...result.groups.map(({ name }) => name.length));

  return text(
    paragraphs([
      [color.bold(printableLine(`${result.title}: ${result.submission}`))],
      notes.map((note) => `${color.yellow("!")} ${printableLine(note)}`),
      headline
        ? paragraphs([[`${mark} ${printableLine(headline)}`], indent(textLines(build?.log ?? ""))])
        : [],
      cause ? [] : result.groups.flatMap((group) => groupLines(result, group, width, color)),
      ...result.checks.filter((c) => headlines.has(c)).map((c) => fullFailure(result, c, color)),
      [
        color.bold(
          result.score === null
            ? "No score: the grader had trouble."
            : `Score: ${formatScore(result)}`,
        ),
      ],
    ]),
  );
}

function groupLines(result: Result, group: GroupScore, width: number, color: Colors): string[] {
  const checks = checksOf(result, group);
  const failures = checks.filter(hasFailed);
  const skipped = checks.find(({ status }) => status === "skipped");
  const score = group.maxScore > 0 ? formatScore(group) : skipped ? "" : "note";
  const line = (mark: string, about: string) =>
    `${mark} ${printableLine(group.name).padEnd(width)}  ${score.padStart(8)}  ${about}`.trimEnd();

  if (skipped) return [line(color.yellow("-"), `skipped: ${printableLine(skipped.message)}`)];
  const [first] = failures;
  if (!first)
    return [
      line(color.green("✓"), checks.length > 1 ? color.dim(count(checks.length, "case")) : ""),
    ];
  const mark = group.maxScore > 0 ? color.red("✗") : color.yellow("!");
  if (checks.length === 1 && first.name === group.name)
    return [line(mark, printableLine(first.message))];

  // Cases that fail in the same words share a line.
  const alike = [...groupBy(failures, ({ message }) => message)];
  const listed = alike.slice(0, maxListed).map(([message, same]) => {
    const names = cut(same.map(({ name }) => name).join(", "), 60);
    return `${color.dim(`${printableLine(names)}:`)} ${printableLine(message)}`;
  });
  const rest = alike.slice(maxListed).flatMap(([, same]) => same).length;
  if (rest > 0) listed.push(color.dim(`and ${rest} more`));
  return [
    line(mark, `${failures.length} of ${count(checks.length, "case")} failed`),
    ...indent(listed, "    "),
  ];
}

function fullFailure(result: Result, check: Check, color: Colors): string[] {
  const group = result.groups.find(({ name }) => name === check.group);
  const mark = group?.maxScore ? color.red("✗") : color.yellow("!");
  // A counterexample brings its own sentence, which fits the input that is shown.
  const message = check.counterexample?.shrunk ? "" : `  ${printableLine(check.message)}`;
  const body = paragraphs([failureLines(check, color), textLines(group?.hint ?? "")]);
  return paragraphs([
    [`${mark} ${color.bold(printableLine(labelOf(check)))}${message}`],
    indent(body),
  ]);
}

/** `grade verify`: a line an assignment, and every mismatch in full. */
export function renderVerify({ results }: Report, color: Colors): string {
  const width = Math.max(...results.map(({ assignment }) => assignment.length));
  const summary = ({ assignment, checks }: Result) => {
    const failed = checks.filter(hasFailed).length;
    const all = count(checks.length, "check");
    const name = printableLine(assignment).padEnd(width);
    if (failed > 0) return `${color.red("✗")} ${name}  ${failed} of ${all} failed`;
    return `${color.green("✓")} ${name}  ${all} passed, byte for byte`;
  };
  const failures = results.flatMap((result) =>
    result.checks.filter(hasFailed).map((check) => fullFailure(result, check, color)),
  );
  const advice = "If the reference is right and the goldens are not, run again with --update.";
  const mismatch = results.some(({ checks }) =>
    checks.some(({ status }) => status === "wrong-output"),
  );
  return text(paragraphs([...failures, results.map(summary), mismatch ? [advice] : []]));
}
