// What `grade new --from` tells the instructor.
import { join } from "node:path";
import { count, cut, textOf } from "@goldleaf/base";
import { quote } from "shlex";
import { parse } from "yaml";
import type { Course, Plan } from "#importing";
import { hasFailed } from "#model";
import { formatScore, messageOf } from "#report";
import { type GradedVersion, type ImportedCourse, passesAll } from "#workflows";
import type { Findings } from "./describe-proof.ts";

const indented = (lines: string[]) =>
  lines.map((line) => `\n  ${line.replaceAll("\n", "\n    ")}`).join("");

export function describeCourseImport(
  imported: ImportedCourse,
  findings: Findings,
  course: Course,
  dir: string,
): string {
  const { plan, tree, solution, starter, withheld, trouble } = imported;
  const { groups }: { groups: { name: string; points: number; hidden?: boolean }[] } = parse(
    textOf(tree, "assignment.yaml"),
  );
  const describeGroup = ({ name, points, hidden }: (typeof groups)[0]) =>
    `${name} (${points === 0 ? "no points" : count(points, "point")}${hidden ? ", hidden" : ""})`;
  const isWaiting = solution === undefined && plan.groups.some(({ keys }) => keys.tests);
  const unused = course.versions
    .filter(({ namedAs }) => namedAs === "other")
    .map(({ place }) => place);
  const onlyInSolution =
    starter && solution && !solution.version.namedAs
      ? [...solution.version.tree.keys()].filter((path) => !starter.version.tree.has(path))
      : [];

  const facts = [
    `Groups    ${cut(groups.map(describeGroup).join(", "), 600)}`,
    `Solution  ${solution ? describeScore(solution) : "none was found"}`,
    `Starter   ${starter ? describeScore(starter, isWaiting) : "none was found"}`,
    ...(solution && !passesAll(solution) ? whyNotFull(solution, plan) : []),
    ...(trouble ? [trouble] : []),
    ...(onlyInSolution.length > 0
      ? [
          `The starter lacks ${cut(onlyInSolution.join(", "), 300)}. Copy any file that students should be given into ${join(dir, "starter")}/.`,
        ]
      : []),
    ...(plan.notes ?? []),
    ...findings.lines,
  ];
  const notCarried = [
    ...plan.notCarried.map((line) => line.replace(/\bDIR\b/g, () => dir)),
    ...imported.leftOut,
    ...withheld.map(
      ({ place }) =>
        `The code in ${place} passes every test, so students do not get it as their starter. Name one with --starter.`,
    ),
    ...(unused.length > 0
      ? [`The other code, in ${unused.join(", ")}. Try it with: grade check ${quote(dir)} FOLDER`]
      : []),
    ...course.links.map(
      (path) =>
        `${path} is a link that was not followed. Copy the real file in, if the tests need it.`,
    ),
  ];
  const gradeClass = `grade class ${quote(dir)} SUBMISSIONS --out grades`;
  const hasPackages = tree.has("package.json") || tree.has("requirements.txt");
  let next = gradeClass;
  if (isWaiting)
    next = `unit tests wait for a solution. Put yours in ${join(dir, "solution")}/, and run: ${gradeClass}`;
  else if (solution && !passesAll(solution))
    next = `${hasPackages ? "this installs the packages, and tries the solution again" : "fix that, until this passes"}: grade verify ${quote(dir)}`;
  else if (findings.isFaulty) next = `fix that, and then run: ${gradeClass}`;
  return `Imported ${plan.origin} into ${dir}.${indented(facts)}${notCarried.length > 0 ? `\n\nNot carried over:${indented(notCarried)}` : ""}\n\nNext: ${next}`;
}

function describeScore({ version, result, trouble }: GradedVersion, isWaiting = false): string {
  if (result?.stopped)
    return `0 points, from ${version.place}: ${cut(messageOf(result.stopped), 160)}`;
  if (result) return `${formatScore(result)}, from ${version.place}`;
  return `from ${version.place}, not graded${isWaiting ? " until there is a solution" : trouble ? `: ${cut(trouble.split("\n")[0] ?? "", 100)}` : ""}`;
}

function whyNotFull({ version, result, trouble }: GradedVersion, plan: Plan): string[] {
  const failed = result?.stopped
    ? []
    : (result?.checks.filter((check) => check.counts && hasFailed(check)) ?? []);
  const [first] = failed;
  const isWhole = plan.groups.some(({ keys }) => keys.name === first?.group && keys.allOrNothing);
  const isFew = first && failed.length <= (result?.checks.length ?? 0) / 4;
  return [
    trouble ?? result?.build?.log?.split("\n").slice(0, 8).join("\n"),
    first &&
      `The solution fails ${count(failed.length, "check")}. The first is ${first.name}: ${messageOf(first)}`,
    isFew &&
      `To leave that one out, write \`weights: { ${JSON.stringify(first.name)}: 0 }\` in its group${isWhole ? "" : `, and take its ${count(first.maxScore, "point")} off the group's`}.`,
    !version.namedAs &&
      `If that code is the starter, import again with --starter ${quote(version.place)}`,
  ].filter((line) => typeof line === "string");
}
