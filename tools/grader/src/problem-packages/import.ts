// `grade new --from`: makes an assignment, in memory, of a Kattis or DOMjudge problem package.

import { fileEntry, type Tree, under } from "@goldleaf/base";
import type { Sandbox } from "@goldleaf/sandbox";
import { assignmentYaml } from "#assignment";
import type { OfferedLanguage } from "#languages";
import { comparisonFor } from "./default-validator.ts";
import { solutionDir } from "./examples.ts";
import { groupsOf, type ImportedGroup } from "./groups.ts";
import type { ProblemPackage } from "./package.ts";
import { type Problem, readProblem } from "./problem.ts";
import { likeliestLanguage, readSamples } from "./samples.ts";
import { importSubmission } from "./submission-keys.ts";
import { subtasksOf } from "./subtasks.ts";
import { casesIn, readTestData } from "./test-data.ts";
import { inputCommand, outputCommand, withFlags } from "./validator-commands.ts";
import { inputValidators, outputValidators } from "./validators.ts";

export interface ImportRequest {
  /** By default, that of an accepted submission. */
  language?: OfferedLanguage;
  templates: string;
  /** Where the validators are built. */
  sandbox: Sandbox;
}

export interface Imported {
  tree: Tree;
  problem: Problem;
  language: OfferedLanguage;
  groups: ImportedGroup[];
  handIn: string[];
  /** The name of the accepted submission that became the solution. */
  solution?: string;
  hasValidators: boolean;
  leftOut: string[];
}

export async function importPackage(
  source: ProblemPackage,
  request: ImportRequest,
): Promise<Imported> {
  const { templates, sandbox } = request;
  refuseMissingLinks(source);
  const problem = readProblem(source);
  const data = readTestData(source, problem);
  const groups = groupsOf(subtasksOf(data, problem, source), source);
  const samples = readSamples(source);
  const language = request.language ?? likeliestLanguage(samples, source.place);
  const submission = importSubmission(language, samples, source, templates);

  const judge = problem.hasValidator ? await outputJudge(source, problem, sandbox) : undefined;
  const groupKeys = groups.map(
    ({ name, points, dir, hidden, allOrNothing, origin, outputFlags }) => ({
      ...{
        name,
        points,
        cases: dir,
        hidden: hidden || undefined,
        allOrNothing: allOrNothing || undefined,
      },
      ...(judge
        ? {
            [problem.isInteractive ? "interact" : "checker"]: withFlags(judge.command, outputFlags),
          }
        : comparisonFor(outputFlags, origin, source)),
    }),
  );
  const validator = inputCommand(await inputValidators(source, sandbox), casesIn(data));
  const yaml = assignmentYaml(
    {
      version: 1,
      title: problem.title,
      solution: submission.solution && solutionDir,
      submission: submission.keys,
      limits: { ...problem.limits, seconds: problem.limits.seconds ?? language.seconds },
      validator: validator?.command,
      groups: groupKeys,
    },
    "Made from a problem package. Its statement, authors and licence are in about/.",
  );

  const tree = new Map([
    ["assignment.yaml", fileEntry(yaml)],
    ...groups.flatMap(({ dir, files }) => under(dir, files)),
    ...submission.files,
    ...(judge?.files ?? []),
    ...(validator?.files ?? []),
    ...under("about", aboutFiles(source)),
  ]);
  return {
    tree,
    problem,
    language,
    groups,
    handIn: submission.keys.files,
    solution: submission.solution?.name,
    hasValidators: judge !== undefined || validator !== undefined,
    leftOut: source.leftOut,
  };
}

/** Without one of these files, the assignment would quietly judge otherwise than the package. */
function refuseMissingLinks(source: ProblemPackage): void {
  const decidesGrades =
    /^(problem\.yaml$|data$|data\/(sample|secret|[^/]*\.yaml)|output_validator|include)/;
  const link = source.links.find(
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
