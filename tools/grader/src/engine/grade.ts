import { posix } from "node:path";
import pMap from "p-map";
import type { Assignment } from "../assignment/model.ts";
import { programFile } from "../assignment/program-file.ts";
import { filesOf, type Tree } from "../base/tree.ts";
import { Examiner } from "../hunt/examiner.ts";
import { BadSubmission } from "../intake/listing.ts";
import type { Submission } from "../intake/submission.ts";
import { judgeBuild } from "../judge/build.ts";
import { scoreGroups } from "../judge/score.ts";
import { type Check, filesGroup, type Result } from "../report/model.ts";
import { buildLimits } from "../run/limits.ts";
import { Program } from "../run/program.ts";
import { addFeedback } from "./feedback.ts";
import { allAs, type Finding, runGroup, troubleOf } from "./groups.ts";
import type { Session } from "./session.ts";

/** Many submissions run side by side. A few spread their own cases over the spare jobs. */
export function gradeAll(session: Session, submissions: Submission[], onDone = () => {}) {
  const { jobs } = session.settings;
  const lanes = Math.ceil(jobs / submissions.length);
  const grade = (submission: Submission) => gradeOne(session, submission, lanes).finally(onDone);
  return pMap(submissions, grade, { concurrency: jobs });
}

async function gradeOne(session: Session, submission: Submission, lanes: number): Promise<Result> {
  const { assignment } = session;
  const { name, load, ...origin } = submission;
  const notes: string[] = [];
  let graded: Pick<Result, "build" | "checks">;
  try {
    const tree = await load(notes);
    graded = await gradeFiles(session, tree, lanes);
    graded.checks.push(...missingFiles(assignment, tree));
  } catch (error) {
    const [status, message] =
      error instanceof BadSubmission
        ? (["bad-submission", `the submission cannot be graded: ${error.message}`] as const)
        : troubleOf(error);
    graded = { checks: assignment.groups.flatMap((group) => allAs(group, status, message)) };
  }
  const scores = scoreGroups(assignment.groups, graded.checks);
  const { title } = assignment;
  return {
    assignment: assignment.name,
    title,
    submission: name,
    ...origin,
    ...scores,
    notes,
    ...graded,
  };
}

async function gradeFiles(session: Session, tree: Tree, lanes: number) {
  const { assignment } = session;
  const program = new Program(session, tree);
  try {
    const empty = { message: "the submission holds no files", log: "", graded: false };
    const build = filesOf(tree).size === 0 ? empty : await buildProgram(program, assignment);
    if (build && !build.graded) {
      return {
        build,
        checks: assignment.groups.flatMap((g) => allAs(g, "build-failed", build.message)),
      };
    }

    const examiner = new Examiner(program, assignment, session.noValgrind === undefined);
    const subject = { session, program, examiner, lanes };
    const findings: Finding[] = [];
    for (const group of assignment.groups) findings.push(...(await runGroup(group, subject)));
    await addFeedback(findings, subject, build !== undefined);
    return { build, checks: findings.map(({ check }) => check) };
  } finally {
    await program.close();
  }
}

async function buildProgram(program: Program, assignment: Assignment): Promise<Result["build"]> {
  const outcome = await program.build();
  const command = assignment.submission.build?.trim();
  if (outcome === undefined || command === undefined) return undefined;
  const built = { command, program: programFile(assignment), tree: program.tree };
  return judgeBuild(outcome, buildLimits(assignment.limits), built);
}

function missingFiles({ submission }: Assignment, tree: Tree): Check[] {
  const present = [...tree.keys()];
  return submission.files
    .filter((name) => !tree.has(posix.normalize(name)))
    .map((name) => {
      const near = present.find((path) => path.toLowerCase() === name.toLowerCase());
      const message = `${name} is missing${near ? `; there is a ${near}, but letter case matters` : ""}`;
      return {
        group: filesGroup,
        name,
        hidden: false,
        status: "missing-file",
        score: 0,
        maxScore: 0,
        message,
      };
    });
}
