import { count, groupBy, printableLine } from "@goldleaf/base";
import type { Colors } from "picocolors/types.ts";
import { hasFailed, highestScore, type Report, type Result, type Variation } from "#model";
import { indent, paragraphs } from "./evidence-text.ts";
import { buildLines, fullFailure } from "./terminal.ts";
import { messageOf } from "./wording/describe-cause.ts";

/** `grade verify`: every failure in full, and then a line for each program that was verified. */
export function renderVerify({ results, varied = [], chosen = [] }: Report, color: Colors): string {
  const width = Math.max(...results.map(({ assignment }) => assignment.length));
  const summary = (result: Result) => {
    const { assignment, submission, checks, score, isExact } = result;
    const name = printableLine(assignment).padEnd(width);
    const failed = checks.filter(hasFailed).length;
    const skipped = checks.filter(({ status }) => status === "skipped");
    const all = count(checks.length - skipped.length, "check");
    const groups = printableLine([...new Set(skipped.map(({ group }) => group))].join(", "));
    const isSolution = submission === "solution";
    if (failed > 0) {
      const mark =
        isSolution && score === highestScore(result) ? color.yellow("!") : color.red("✗");
      return `${mark} ${name}  ${failed} of ${all} failed${isSolution ? " with the solution" : ""}`;
    }
    const how = isSolution
      ? ` with the solution${groups && `, and ${skipped.length} skipped (${groups})`}`
      : isExact
        ? ", byte for byte"
        : "";
    return `${color.green("✓")} ${name}  ${all} passed${how}`;
  };
  const failures = results.flatMap((result) => [
    buildLines(result, color),
    ...(result.stopped ? [] : result.checks.filter(hasFailed)).map((check) =>
      fullFailure(result, check, color),
    ),
  ]);
  const choices = [...groupBy(chosen, ({ assignment }) => assignment)].map(([name, all]) => [
    color.bold(printableLine(`Chosen for ${name}:`)),
    ...indent(all.map(({ what, value }) => printableLine(`${what}: ${value}`))),
  ]);
  const advice = "If your program is right and the goldens are not, run again with --update.";
  const hasStaleGolden = results.some(({ checks }) =>
    checks.some(({ status, evidence }) => status === "wrong-output" && evidence?.golden),
  );
  return `${paragraphs([...failures, ...choices, ...varied.map((one) => variationLines(one, color)), results.map(summary), hasStaleGolden ? [advice] : []]).join("\n")}\n`;
}

function variationLines(variation: Variation, color: Colors): string[] {
  const { assignment, group, cases, inputs, dropped, hasValidator, rules, whyNone } = variation;
  const title = printableLine(`${assignment}, ${group}:`);
  const ruleLines = indent(rules.map(printableLine));
  if (whyNone) {
    const why = messageOf({ cause: { kind: "no-inputs", why: whyNone } });
    const advice =
      whyNone === "no-shape" ? ". Add more cases or a validator, or use `generate`" : "";
    return [`${color.yellow("!")} ${title} ${why}${advice}.`, ...ruleLines];
  }
  if (variation.isOfCalls)
    return [
      `${color.bold(title)} ${count(inputs, "new call")} from the tests' ${cases}. All keep to this:`,
      ...ruleLines,
      ...(dropped > 0 ? [`Left out: ${dropped} that the solution gave no clean answer to.`] : []),
    ];
  const judge = hasValidator
    ? "the validator or the solution refused"
    : "the solution gave no clean answer to";
  const lost = dropped > 0 ? [`Left out: ${count(dropped, "input")} that ${judge}.`] : [];
  const kept = hasValidator
    ? " The validator decides which are legal. Most are like this:"
    : " All keep to this:";
  const advice = "If this allows an input that your assignment does not, add a validator.";
  return [
    `${color.bold(title)} ${count(inputs, "input")} from ${count(cases, "case")}.${rules.length > 0 ? kept : ""}`,
    ...ruleLines,
    ...lost,
    ...(hasValidator ? [] : [color.dim(advice)]),
  ];
}
