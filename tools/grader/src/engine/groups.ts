// Runs the three kinds of group on a built program.
import pMap from "p-map";
import type { Case, Group } from "../assignment/model.ts";
import { isExpected, reasonOf } from "../base/errors.ts";
import type { Examiner, Trial } from "../hunt/examiner.ts";
import { firstErrors } from "../judge/build.ts";
import { badEnding, howItFailed } from "../judge/ending.ts";
import { checkOf } from "../judge/score.ts";
import type { Check } from "../report/model.ts";
import { buildLimits } from "../run/limits.ts";
import type { Program } from "../run/program.ts";
import { OutOfTime } from "../run/slots.ts";
import type { Session } from "./session.ts";

/** A check, with the run that failed it. */
export interface Finding {
  check: Check;
  trial?: Trial;
}

export interface Subject {
  session: Session;
  program: Program;
  examiner: Examiner;
  /** How many of its runs may go on at once. */
  lanes: number;
}

/** Every check of a group, all with one status. */
export function allAs(group: Group, status: Check["status"], message: string): Check[] {
  const names = group.cases.length > 0 ? group.cases.map(({ name }) => name) : [group.name];
  return names.map((name) => checkOf(group, name, status, message));
}

export async function runGroup(group: Group, subject: Subject): Promise<Finding[]> {
  const { session, examiner, lanes } = subject;
  const { command, generate } = group;
  if (group.memcheck && session.noValgrind) {
    return allAs(group, "skipped", session.noValgrind).map((check) => ({ check }));
  }
  if (command) return [await guarded(group, group.name, () => runCommand(group, command, subject))];
  if (generate) return [await guarded(group, group.name, () => runGenerated(group, subject))];

  const runCase = async (testCase: Case): Promise<Finding> => {
    const trial = await examiner.try(testCase, group);
    const { status, message } = trial.verdict;
    const check = checkOf(group, testCase.name, status, message);
    return status === "passed" || status === "error" ? { check } : { check, trial };
  };
  return pMap(group.cases, (one) => guarded(group, one.name, () => runCase(one)), {
    concurrency: lanes,
  });
}

/** Stops at the first failure in the generator's order, whichever run happens to end first. */
async function runGenerated(group: Group, { session, examiner, lanes }: Subject): Promise<Finding> {
  const cases = session.casesOf(group);
  const failures = new Map<number, Trial>();
  const tryCase = async (testCase: Case, index: number) => {
    if (failures.size > 0) return;
    const trial = await examiner.try(testCase, group);
    if (trial.verdict.status !== "passed") failures.set(index, trial);
  };
  await eachSettled(cases, tryCase, lanes);

  const first = Math.min(...failures.keys());
  const trial = failures.get(first);
  if (trial === undefined) return { check: checkOf(group, group.name, "passed", "") };
  const { status, message } = trial.verdict;
  const check = checkOf(
    group,
    group.name,
    status,
    `on input ${first + 1} of ${cases.length}: ${message}`,
  );
  return status === "error" ? { check } : { check, trial };
}

/** Throws only once no run is going on, so that none outlives its workspace. */
async function eachSettled<T>(
  items: T[],
  task: (item: T, index: number) => Promise<void>,
  lanes: number,
) {
  const errors: unknown[] = [];
  const attempt = async (item: T, index: number) => {
    if (errors.length === 0) await task(item, index).catch((error) => errors.push(error));
  };
  await pMap(items, attempt, { concurrency: lanes });
  if (errors.length > 0) throw errors[0];
}

async function runCommand(
  group: Group,
  command: string,
  { session, program }: Subject,
): Promise<Finding> {
  const outcome = await program.command(command, group.hidden);
  const ending = badEnding(outcome, buildLimits(session.assignment.limits));
  if (ending === undefined) return { check: checkOf(group, group.name, "passed", "") };
  const subject = command.trim().includes("\n") ? "the check" : `\`${command.trim()}\``;
  const how = howItFailed(outcome, ending);
  const check = checkOf(group, group.name, ending.status, `${subject} ${how}`);
  return { check: { ...check, log: firstErrors(outcome.stdout) } };
}

/** The status of a check that could not be run, and why. Not even a bug here stops a class. */
export function troubleOf(error: unknown): [Check["status"], string] {
  if (error instanceof OutOfTime) {
    return ["timed-out", "not run, because earlier runs had used up the time for grading"];
  }
  return ["error", isExpected(error) ? reasonOf(error) : `a bug in Goldleaf: ${error}`];
}

const guarded = (group: Group, name: string, run: () => Promise<Finding>): Promise<Finding> =>
  run().catch((error) => ({ check: checkOf(group, name, ...troubleOf(error)) }));
