import { count, groupBy, printableLine } from "@goldleaf/base";
import type { Colors } from "picocolors/types.ts";
import {
  correctExample,
  hasFailed,
  highestScore,
  type Report,
  type Result,
  type Variation,
} from "#model";
import { changedGoldenLines, changedGoldens } from "./changed-goldens.ts";
import { indent, paragraphs } from "./evidence-text.ts";
import { buildLines, fullFailure } from "./terminal.ts";
import { messageOf } from "./wording/describe-cause.ts";

/** `grade verify`: the failures, then a line for each program that was verified, then what to do next. */
export function renderVerify({ results, varied = [], chosen = [] }: Report, color: Colors): string {
  const width = Math.max(...results.map(({ assignment }) => assignment.length));
  const choices = [...groupBy(chosen, ({ assignment }) => assignment)].map(([name, all]) => [
    color.bold(printableLine(`Chosen for ${name}:`)),
    ...indent(all.map(({ what, value }) => printableLine(`${what}: ${value}`))),
  ]);
  const lines = paragraphs([
    ...results.flatMap((result) => failureBlocks(result, color)),
    ...choices,
    ...varied.map((variation) => variationLines(variation, color)),
    results.map((result) => summaryLine(result, width, color)),
    [...new Set(results.flatMap(nextStep))],
  ]);
  return `${lines.join("\n")}\n`;
}

function failureBlocks(result: Result, color: Colors): string[][] {
  const failures = result.stopped ? [] : result.checks.filter(hasFailed);
  const changed = changedGoldens(failures, result.submission);
  const others = failures.filter((failure) => !changed.some(({ check }) => check === failure));
  return [
    buildLines(result, color),
    changedGoldenLines(changed, color),
    ...others.map((check) => fullFailure(result, check, color)),
  ];
}

function summaryLine(result: Result, width: number, color: Colors): string {
  const { assignment, submission, checks, score, isExact } = result;
  const name = printableLine(assignment).padEnd(width);
  const failed = checks.filter(hasFailed).length;
  const skipped = checks.filter(({ status }) => status === "skipped");
  const all = count(checks.length - skipped.length, "check");
  const isSolution = submission === "solution";
  const program =
    submission === "reference" ? "" : ` with ${isSolution ? "the solution" : submission}`;
  if (failed > 0) {
    const mark = isSolution && score === highestScore(result) ? color.yellow("!") : color.red("✗");
    return `${mark} ${name}  ${failed} of ${all} failed${program}`;
  }
  const groups = printableLine([...new Set(skipped.map(({ group }) => group))].join(", "));
  const leftOut = groups && `, and ${skipped.length} skipped (${groups})`;
  return `${color.green("✓")} ${name}  ${all} passed${program}${isExact ? ", byte for byte" : ""}${leftOut}`;
}

function nextStep({ assignment, submission, checks }: Result): string[] {
  if (submission === correctExample) {
    const advice = `The goldens are up to date, but the model answer does not match them. Make the same change in the ${submission} folder of ${assignment}.`;
    return checks.some(hasFailed) ? [printableLine(advice)] : [];
  }
  return checks.some(({ status, evidence }) => status === "wrong-output" && evidence?.golden)
    ? ["If the new output is right, run the same command with --update to rewrite the goldens."]
    : [];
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
      `${color.bold(title)} ${count(inputs, "new call")} from the tests' ${cases}. They all have this form:`,
      ...ruleLines,
      ...(dropped > 0 ? [`Left out: ${dropped} that the solution gave no clean answer to.`] : []),
    ];
  const judge = hasValidator
    ? "the validator or the solution refused"
    : "the solution gave no clean answer to";
  const lost = dropped > 0 ? [`Left out: ${count(dropped, "input")} that ${judge}.`] : [];
  const kept = hasValidator
    ? " The validator decides which are legal. Most are like this:"
    : " They all have this form:";
  const advice = "If this allows an input that your assignment does not, add a validator.";
  return [
    `${color.bold(title)} ${count(inputs, "input")} from ${count(cases, "case")}.${rules.length > 0 ? kept : ""}`,
    ...ruleLines,
    ...lost,
    ...(hasValidator ? [] : [color.dim(advice)]),
  ];
}
