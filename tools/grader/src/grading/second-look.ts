// Learns more about a failing run, if need be by running it again. It changes feedback, never a verdict.
import { posix } from "node:path";
import { guess } from "../base/guess.ts";
import { filesOf } from "../base/tree.ts";
import type { GradedProgram } from "../checks/kind.ts";
import { ownSource } from "../checks/own-source.ts";
import { runCase } from "../checks/run-case.ts";
import { isRespelling } from "../intake/names.ts";
import { languageOf, readStack } from "../languages/languages.ts";
import { searchable } from "../languages/logs.ts";
import { ownFrames } from "../languages/own-frames.ts";
import type { Cause, Fault } from "../model/cause.ts";
import type { Tree } from "../model/files.ts";
import type { Job } from "../model/job.ts";
import type { Trial } from "../model/verdict.ts";
import { withCpu } from "../sandbox/limits.ts";
import type { Session } from "./session.ts";

export interface Findings {
  cause?: Cause;
  fault?: Fault;
  /** What a terminal would have shown, where a pipe held some of it back. */
  printed?: Buffer;
}

/** What the run itself has said of where it ended. */
export function firstLook({ verdict: { cause, fault }, outcome }: Trial, own: Tree): Findings {
  if (cause?.kind !== "ending" || !cause.isNamed) return { cause, fault };
  const frames = ownFrames(readStack(searchable(outcome.stderr)), own);
  return frames.length > 0 ? located(cause, { what: "Raised", frames }) : { cause };
}

const located = (cause: Cause | undefined, fault: Fault | undefined): Findings => ({
  cause: cause?.kind === "ending" && fault ? { kind: "located", cause, fault } : cause,
  fault,
});

export async function secondLook(
  trial: Trial,
  student: GradedProgram,
  session: Session,
): Promise<Findings> {
  const own = ownSource(student.program, session.assignment);
  const known = firstLook(trial, own);
  const { cause, status } = trial.verdict;
  if (known.fault || trial.outcome.dialogue) return known;
  const again = (adapt: (job: Job) => Job) =>
    runCase(
      student.program,
      { ...trial, instructor: session.instructor },
      { skipTimeoutRetry: true },
      adapt,
    );

  if (cause?.kind === "no-file" && !cause.found) {
    const { outcome } = await again((job) => ({ ...job, changes: true }));
    return {
      cause: { ...cause, lookAlike: nearMiss(cause.output, [...filesOf(outcome.files).keys()]) },
    };
  }
  const found = located(cause, await student.cases.locate(trial));
  const isHang = status === "timed-out";
  if (!isHang && trial.outcome.signal === null && status !== "memory-limit") return found;
  if (status === "output-limit" || trial.failedBy) return found;

  // C holds its output back from a pipe, but not from a terminal. An interpreter that is
  // interrupted says where it was.
  const interrupt = [...own.keys()].map((path) => languageOf(path)?.interrupt).find(Boolean);
  const seconds = Math.min(2, Math.max(0.5, trial.outcome.cpuSeconds / 2));
  const stopper = isHang
    ? ["timeout", "-s", interrupt?.signal ?? "KILL", "-k", "0.5", `${seconds}`]
    : [];
  const { outcome } = await again((job) => ({
    ...job,
    argv: [...stopper, "stdbuf", "-oL", ...job.argv],
    env: { PYTHONUNBUFFERED: "1", ...(isHang && interrupt?.env) },
    limits: isHang ? withCpu(job.limits, 4 * seconds + 1) : job.limits,
  }));
  const [printed = "", dump = ""] = outcome.stdout.toString("latin1").split(threadDump);
  const frames = isHang ? ownFrames(readStack(dump + searchable(outcome.stderr)), own) : [];
  const isAlike =
    (isHang || outcome.signal !== null) &&
    printed.startsWith(trial.outcome.stdout.toString("latin1"));
  return {
    ...(frames.length > 0 ? located(cause, { what: "Still running", frames }) : found),
    printed: isAlike ? Buffer.from(printed, "latin1") : undefined,
  };
}

/** Java prints its stacks on stdout, after this. */
const threadDump = /[\d-]{10} [\d:]{8}\nFull thread dump/;

function nearMiss(wanted: string, written: string[]): string | undefined {
  const stemOf = (path: string) => posix.parse(path).name.toLowerCase();
  const isAlike = (path: string) =>
    isRespelling(posix.basename(path), posix.basename(wanted)) || stemOf(path) === stemOf(wanted);
  const outputs = written.filter((path) => !path.includes("__pycache__"));
  return (
    outputs.find(isAlike) ??
    guess(wanted, outputs) ??
    (outputs.length === 1 ? outputs[0] : undefined)
  );
}
