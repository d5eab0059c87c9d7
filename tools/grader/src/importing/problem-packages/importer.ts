// A Kattis or DOMjudge problem package.

import { count, type Tree, under } from "@goldleaf/base";
import type { Sandbox } from "@goldleaf/sandbox";
import { offeredLanguages } from "#languages";
import type { Importer } from "../plan.ts";
import { comparisonFor } from "./default-validator.ts";
import { solutionDir } from "./examples.ts";
import { groupsOf } from "./groups.ts";
import { ProblemPackage } from "./package.ts";
import { type Problem, readProblem } from "./problem.ts";
import { likeliestLanguage, readSamples } from "./samples.ts";
import { importSubmission } from "./submission-keys.ts";
import { subtasksOf } from "./subtasks.ts";
import { casesIn, readTestData } from "./test-data.ts";
import { inputCommand, outputCommand, withFlags } from "./validator-commands.ts";
import { inputValidators, outputValidators } from "./validators.ts";

export const problemPackage: Importer = async (course, { trusted: sandbox }) => {
  if (!course.isProblemPackage) return undefined;
  const source = new ProblemPackage(course.place, course.tree);
  refuseMissingLinks(course.links, source);
  const problem = readProblem(source);
  const data = readTestData(source, problem);
  const groups = groupsOf(subtasksOf(data, problem, source), source);
  const samples = readSamples(source);
  const language =
    offeredLanguages.find(({ name }) => name === course.language) ??
    likeliestLanguage(samples, source.place);
  const { submission, provided, examples } = importSubmission(language, samples, source);

  const judge = problem.hasValidator ? await outputJudge(source, problem, sandbox) : undefined;
  const judgeKey = problem.isInteractive ? "interact" : "checker";
  const planned = groups.map(({ keys, origin, outputFlags }) => ({
    keys: {
      ...keys,
      ...(judge
        ? { [judgeKey]: withFlags(judge.command, outputFlags) }
        : comparisonFor(outputFlags, origin, source)),
    },
  }));
  const validator = inputCommand(await inputValidators(source, sandbox), casesIn(data));
  const files = new Map([
    ...groups.flatMap(({ keys, files }) => under(keys.cases, files)),
    ...examples.files,
    ...(judge?.files ?? []),
    ...(validator?.files ?? []),
    ...under("about", aboutFiles(source)),
  ]);

  const notes = [
    `Students write ${language.title}${submission.files.length > 0 ? `, and submit ${submission.files.join(", ")}` : ""}.`,
    "The statement, the authors and the licence are in about/.",
    !problem.isScored && "The package gives no scores, so each case is worth 1 point.",
    problem.limits.seconds === undefined &&
      `The package has no time limit, so a run gets ${count(language.seconds, "second")}. Set limits.seconds if slow solutions should fail.`,
    !examples.solution &&
      `No accepted submission is in ${language.title}, so the package's answers alone are the goldens.`,
    (judge || groups.every(({ keys }) => keys.hidden)) &&
      `\`grade export student\` has nothing to hand out, since ${judge ? "students do not get the output validator" : "there are no sample cases"}.`,
    (judge || validator) &&
      "The programs in validators/ run unconfined, as you, whenever you grade.",
  ];
  return {
    origin: "a problem package",
    submission,
    keys: {
      title: problem.title,
      limits: { ...problem.limits, seconds: problem.limits.seconds ?? language.seconds },
      validator: validator?.command,
    },
    groups: planned,
    hasFinalGroups: true,
    files,
    provided,
    work: new Map(),
    versions: examples.solution ? [examples.solution] : [],
    solutionDir,
    notes: notes.filter((note) => typeof note === "string"),
    notCarried: source.leftOut,
  };
};

/**
 * Throws if one of these files is missing, because the assignment would then silently judge differently
 * from the package.
 */
function refuseMissingLinks(links: string[], source: ProblemPackage): void {
  const decidesGrades =
    /^(problem\.yaml$|data$|data\/(sample|secret|[^/]*\.yaml)|output_validator|include)/;
  const link = links.find(
    (path) => decidesGrades.test(path) && !/\.(png|jpe?g|svg|desc)$/.test(path),
  );
  if (link === undefined) return;
  const rule = "a link is followed only to another of the package's files, and never in a zip";
  source.refuse(link, `${rule}; put the real file in its place`);
}

async function outputJudge(source: ProblemPackage, problem: Problem, sandbox: Sandbox) {
  const validators = await outputValidators(source, sandbox);
  if (problem.isInteractive && validators.length > 1) {
    source.refuse("output_validators", "an interactive problem can have only one validator");
  }
  return outputCommand(validators);
}

/** The statement, its attachments and the credits. Grading does not read them. */
function aboutFiles(source: ProblemPackage): Tree {
  const folders = ["statement", "problem_statement", "attachments"];
  const files = ["problem.yaml", "problem.pdf", "problem.html", "problem.txt"];
  return new Map([
    ...folders.flatMap((dir) => under(dir, source.takeFolder(dir))),
    ...files.flatMap((name) => [...source.takeFolder(name)]),
  ]);
}
