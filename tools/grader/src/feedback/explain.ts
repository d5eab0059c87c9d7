// Explains a run that is already scored. It changes nothing that it is given.

import type { Tree } from "@goldleaf/base";
import type { Program } from "#build";
import { holdsSecrets } from "#disclosure";
import type { GradedRun, GroupRun, InstructorTools, RunFeedback } from "#grading";
import { envToRepeat, isNotebookLoader } from "#languages";
import { type Assignment, hasFailed, type ProvidedFiles } from "#model";
import {
  type ExplainedFailure,
  explainOneFailure,
  type FailureContext,
  orWarn,
} from "./explain-one-failure.ts";
import { planFeedback } from "./plan-feedback.ts";
import { findSuspects } from "./suspects/find-suspects.ts";
import { type ReproduceContext, repeatBuild, repeatLine, repeatTest } from "./try-it/command.ts";
import { repairSteps } from "./try-it/repairs.ts";
import type { ReproduceTarget, SubmittedFiles } from "./try-it/target.ts";

export interface ExplainRequest {
  /** Where the `Try it` commands will be run. */
  target: ReproduceTarget;
  /** Also look for the faulty line and the smallest input, which takes more runs. */
  investigate: boolean;
  /** For a student's program: the files as they came, and as they were graded. */
  submitted?: SubmittedFiles & { graded: Tree; renamed?: Map<string, string> };
}

export interface Explanation extends RunFeedback {
  /** The failures on inputs, in the order of the checks. */
  failures: ExplainedFailure[];
}

/** The program may be run again, so the caller closes it afterwards. */
export async function explain(
  run: GradedRun,
  request: ExplainRequest,
  tools: InstructorTools,
): Promise<Explanation> {
  const { student } = run;
  if (student === undefined) return { checks: new Map(), failures: [] };
  const reproduce = reproduceContextOf(run, student.program, request, tools.assignment);
  const context = { student, tools, reproduce };

  const explained: ExplainedFailure[] = [];
  for (const failure of planFeedback(run, request.investigate, tools))
    explained.push(await explainOneFailure(failure, context));
  const failures = request.investigate ? await withSuspects(explained, run, context) : explained;
  return {
    build: run.build && repeatBuild(reproduce),
    checks: new Map([
      ...run.groups.flatMap((group) => commandsForShellLine(group, reproduce)),
      ...run.groups.flatMap((group) => commandsForTests(group, reproduce)),
      ...failures.map(({ result, feedback }) => [result, feedback] as const),
    ]),
    failures,
  };
}

function reproduceContextOf(
  run: GradedRun,
  { recipe }: Program,
  { target, submitted }: ExplainRequest,
  assignment: Assignment,
): ReproduceContext {
  return {
    assignment,
    target,
    submitted,
    repairs: submitted ? repairSteps(submitted.files, submitted.graded, submitted.renamed) : [],
    added: addedFiles(recipe.source),
    env: { ...envToRepeat(recipe.source), ...assignment.env },
    build: recipe.build?.argv.at(-1),
    buildFailed: run.build !== undefined,
    run: recipe.run,
  };
}

/** A group with private folders, such as `mutants`, cannot be run without them, so it gets no command. */
function commandsForShellLine({ group, results, prepared }: GroupRun, reproduce: ReproduceContext) {
  const { needs, kind } = group.source;
  const line = needs.shellLines?.[kind];
  const failed = results.filter((result) => hasFailed(result) && result.status !== "error");
  if (!prepared || line === undefined || needs.privateFolders || failed.length === 0) return [];
  const isSecret = holdsSecrets(group, results);
  const repeat = repeatLine(line, group, isSecret, reproduce);
  return failed.map((result) => [result, repeat] as const);
}

const commandsForTests = ({ group, results }: GroupRun, reproduce: ReproduceContext) =>
  results.flatMap((result) =>
    result.repeat ? [[result, repeatTest(result.repeat, group, reproduce)] as const] : [],
  );

/** Only one failure gets suspect lines. A visible failure is preferred, and then one that was shrunk. */
async function withSuspects(
  failures: ExplainedFailure[],
  run: GradedRun,
  { student, tools }: FailureContext,
): Promise<ExplainedFailure[]> {
  const [wrong] = failures
    .filter(({ result, feedback }) => result.status === "wrong-output" && feedback.evidence)
    // The coverage recorders cannot follow a case's own shell line.
    .filter(({ trial }) => trial.testCase.own?.run === undefined)
    .sort((a, b) => +a.hidden - +b.hidden || +!a.smallest - +!b.smallest);
  if (wrong === undefined) return failures;
  const { trial, nearMisses = [] } = wrong.smallest ?? { trial: wrong.trial };
  const groups = run.groups.flatMap(({ prepared }) => prepared ?? []);
  const suspects = await orWarn(findSuspects(trial, nearMisses, groups, student, tools), tools);
  return failures.map((failure) =>
    failure === wrong ? { ...failure, feedback: { ...failure.feedback, suspects } } : failure,
  );
}

/** The files with which a program's notebooks are loaded. */
function addedFiles(source: Tree): ProvidedFiles | undefined {
  const added = [...source].filter(([path, entry]) => isNotebookLoader(path, entry));
  return added.length > 0 ? { tree: new Map(added) } : undefined;
}
