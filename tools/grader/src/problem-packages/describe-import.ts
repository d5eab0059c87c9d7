import { count } from "@goldleaf/base";
import { solutionDir } from "./examples.ts";
import type { Imported } from "./import.ts";

/** What the import made, what it had to choose, and what it left out. */
export function describeImport(imported: Imported): string {
  const { problem, language, groups, handIn, solution, hasValidators, leftOut } = imported;
  const describeGroup = ({ name, points, hidden }: (typeof groups)[number]) =>
    `${name} (${points === 1 ? "1 point" : `${points} points`}${hidden ? ", hidden" : ""})`;
  const facts = [
    `Students write ${language.title}${handIn.length > 0 ? `, and hand in ${handIn.join(", ")}` : ""}.`,
    `Groups: ${groups.map(describeGroup).join(", ")}.`,
    !problem.isScored && "The package gives no scores, so each case is worth 1 point.",
    problem.limits.seconds === undefined &&
      `The package has no time limit, so a run gets ${count(language.seconds, "second")}. Set limits.seconds if slow solutions should fail.`,
    solution
      ? `The solution is ${solution}, now in ${solutionDir}.`
      : `No accepted submission is in ${language.title}, so there is no solution. The package's answers are the goldens.`,
    (problem.hasValidator || groups.every(({ hidden }) => hidden)) &&
      `\`grade export student\` has nothing to hand out, since ${problem.hasValidator ? "students do not get the output validator" : "there are no sample cases"}.`,
    hasValidators &&
      "The programs in validators/ run unconfined, as you. Read them before you grade.",
  ];
  const list = (lines: string[]) =>
    lines.map((line) => `\n  ${line.replaceAll("\n", "\n    ")}`).join("");
  const rest = leftOut.length > 0 ? `\n\nNot carried over:${list(leftOut)}` : "";
  return list(facts.filter((fact) => fact !== false)) + rest;
}
