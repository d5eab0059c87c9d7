// Adds evidence and counterexamples to checks that are already scored. Nothing here changes a score.
import { quote, split } from "shlex";
import { reasonOf } from "../base/errors.ts";
import { groupBy } from "../base/group-by.ts";
import { findCounterexample } from "../hunt/counterexample.ts";
import type { Trial } from "../hunt/examiner.ts";
import { needsValgrind, summaryOf } from "../judge/memcheck.ts";
import type { Counterexample, Evidence } from "../report/model.ts";
import { evidenceOf, excerpt } from "./evidence.ts";
import type { Finding, Subject } from "./groups.ts";

/** A group's later failures keep their message only, which bounds the size of a report. */
const evidencePerGroup = 10;
const maxExplanation = 12_000;

export async function addFeedback(findings: Finding[], subject: Subject, buildFailed: boolean) {
  const { session, examiner, lanes } = subject;
  const { assignment, reference, settings } = session;
  // Trouble here costs some feedback, and no grade.
  const withoutIt = (error: unknown) =>
    void settings.warn(`some feedback is missing: ${reasonOf(error)}`);
  const { reproduce } = settings;
  if (reproduce === undefined) return;
  const failures = findings.filter((finding): finding is Required<Finding> => "trial" in finding);

  const evidence = (trial: Trial): Evidence => {
    const { build, run } = assignment.submission;
    const checked = needsValgrind(trial.verdict);
    const words = [...(checked ? ["valgrind", "--leak-check=full"] : []), ...split(run)];
    const line = build && (/[;|#\n]|\bcd\b/.test(build) ? `sh -c ${quote(build)}` : build);
    const step = buildFailed ? `(${line}; true)` : line;
    return evidenceOf(trial, { build: step, run: words }, reproduce);
  };
  const diagnosed = async (trial: Trial): Promise<Trial> => {
    const fault = await examiner.diagnose(trial);
    return { ...trial, verdict: { ...trial.verdict, fault } };
  };
  const counterexample = async (trial: Trial): Promise<Counterexample> => {
    const explained =
      assignment.explain && (await reference.explain(assignment.explain, trial.testCase.input));
    const explanation =
      explained && explained.exitCode === 0 ? excerpt(explained.stdout, maxExplanation) : undefined;
    return { ...evidence(await diagnosed(trial)), message: trial.verdict.message, explanation };
  };

  for (const inGroup of groupBy(failures, ({ check }) => check.group).values()) {
    const firsts = [...groupBy(inGroup, ({ check }) => check.status).values()].map(
      ([first]) => first,
    );
    for (const [index, failure] of inGroup.entries()) {
      const { check, trial } = failure;
      if (index < evidencePerGroup || firsts.includes(failure)) check.evidence = evidence(trial);
      if (!check.evidence || check.status !== "crashed" || !firsts.includes(failure)) continue;
      const fault = await examiner.diagnose(trial).catch(withoutIt);
      check.evidence.fault = fault;
      if (fault) check.message += `: ${summaryOf(fault)}`;
    }
  }

  // A visible failure comes first: what is shrunk from a hidden case has to stay hidden.
  const byVisibility = failures.toSorted((a, b) => Number(a.check.hidden) - Number(b.check.hidden));
  if (!assignment.shrink) {
    for (const { check, trial } of failures.filter(({ trial }) => trial.group.generate)) {
      check.counterexample = await counterexample(trial).catch(withoutIt);
    }
    return;
  }
  for (const [first] of groupBy(byVisibility, ({ check }) => check.status).values()) {
    if (first === undefined) continue;
    const hunt = async () => {
      const found = await findCounterexample(first.trial, examiner, reference, lanes);
      return found && { ...(await counterexample(found.trial)), shrunk: found.shrunk };
    };
    first.check.counterexample = await hunt().catch(withoutIt);
  }
}
