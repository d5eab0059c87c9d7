// Learns more about a failing run, if need be by running it again. It changes feedback, never a verdict.
import { posix } from "node:path";
import { filesOf, guess, type Tree } from "@goldleaf/base";
import { type Job, withCpu } from "@goldleaf/sandbox";
import { type GradedProgram, ownSource, runCase } from "#checks";
import type { InstructorTools } from "#grading";
import { isRespelling } from "#intake";
import {
  envToUnbuffer,
  isCacheFolder,
  languageOf,
  ownFrames,
  readStack,
  searchable,
} from "#languages";
import type { Cause, Fault, Trial } from "#model";

export interface FaultLocation {
  cause?: Cause;
  fault?: Fault;
  /** What a terminal would have shown, where a pipe held some of it back. */
  printed?: Buffer;
}

/** Reads where a run crashed from what it printed. This runs nothing. */
export function readCrashLocation(
  { verdict: { cause, fault }, outcome }: Trial,
  own: Tree,
): FaultLocation {
  if (cause?.kind !== "ending" || !cause.isNamed) return { cause, fault };
  const frames = ownFrames(readStack(searchable(outcome.stderr)), own);
  return frames.length > 0 ? located(cause, { what: "Raised", frames }) : { cause };
}

const located = (cause: Cause | undefined, fault: Fault | undefined): FaultLocation => ({
  cause: cause?.kind === "ending" && fault ? { kind: "located", cause, fault } : cause,
  fault,
});

/** Runs the failing input again, under an instrument or an interruption, to learn where it goes wrong. */
export async function rerunToLocateFault(
  trial: Trial,
  student: GradedProgram,
  tools: InstructorTools,
): Promise<FaultLocation> {
  const own = ownSource(student.program, tools.assignment);
  const known = readCrashLocation(trial, own);
  const { cause, status } = trial.verdict;
  if (known.fault || trial.outcome.dialogue) return known;
  const again = (adapt: (job: Job) => Job) =>
    runCase(
      student.program,
      { ...trial, instructor: tools.instructor },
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

  // C buffers its output to a pipe, so run it line-buffered to see what a terminal would show. A hang is
  // interrupted, because an interpreter then prints where it was.
  const interrupt = [...own.keys()].map((path) => languageOf(path)?.interrupt).find(Boolean);
  const seconds = Math.min(2, Math.max(0.5, trial.outcome.cpuSeconds / 2));
  const stopper = isHang
    ? ["timeout", "-s", interrupt?.signal ?? "KILL", "-k", "0.5", `${seconds}`]
    : [];
  const { outcome } = await again((job) => ({
    ...job,
    argv: [...stopper, "stdbuf", "-oL", ...job.argv],
    env: { ...envToUnbuffer, ...(isHang && interrupt?.env) },
    limits: isHang ? withCpu(job.limits, 4 * seconds + 1) : job.limits,
  }));
  const stdout = outcome.stdout.toString("latin1");
  const [printed = "", dump = ""] = interrupt?.heading ? stdout.split(interrupt.heading) : [stdout];
  const frames = isHang ? ownFrames(readStack(dump + searchable(outcome.stderr)), own) : [];
  const isAlike =
    (isHang || outcome.signal !== null) &&
    printed.startsWith(trial.outcome.stdout.toString("latin1"));
  return {
    ...(frames.length > 0 ? located(cause, { what: "Still running", frames }) : found),
    printed: isAlike ? Buffer.from(printed, "latin1") : undefined,
  };
}

function nearMiss(wanted: string, written: string[]): string | undefined {
  const stemOf = (path: string) => posix.parse(path).name.toLowerCase();
  const isAlike = (path: string) =>
    isRespelling(posix.basename(path), posix.basename(wanted)) || stemOf(path) === stemOf(wanted);
  const outputs = written.filter((path) => !path.split("/").some(isCacheFolder));
  return (
    outputs.find(isAlike) ??
    guess(wanted, outputs) ??
    (outputs.length === 1 ? outputs[0] : undefined)
  );
}
