import type { Assignment, Case, Group } from "../assignment/model.ts";
import { programFile } from "../assignment/program-file.ts";
import { judgeMemory, readFindings } from "../judge/memcheck.ts";
import { judge, type Verdict } from "../judge/verdict.ts";
import type { Fault } from "../report/model.ts";
import { opaqueToValgrind } from "../run/binaries.ts";
import { runLimits, valgrindLimits, withCpu } from "../run/limits.ts";
import type { CaseOptions, Program } from "../run/program.ts";
import type { Limits, Outcome } from "../run/protocol.ts";

/** One case, run and judged. */
export interface Trial {
  testCase: Case;
  group: Group;
  outcome: Outcome;
  verdict: Verdict;
  /** The time that its runs took, not counting waits for a CPU. */
  seconds: number;
}

type TrialOptions = Pick<CaseOptions, "limits" | "again"> & { memcheck?: boolean };

/** Tries a built program on cases. */
export class Examiner {
  readonly limits: Limits;
  readonly #program: Program;
  readonly #file: string | undefined;
  readonly #hasValgrind: boolean;
  readonly #passingCpu: number[] = [];

  constructor(program: Program, assignment: Assignment, hasValgrind: boolean) {
    this.limits = runLimits(assignment.limits);
    this.#program = program;
    this.#file = programFile(assignment);
    this.#hasValgrind = hasValgrind;
  }

  /** The output is judged on a plain run, because valgrind adds to it and slows it. */
  async try(testCase: Case, group: Group, options: TrialOptions = {}): Promise<Trial> {
    const { memcheck = group.memcheck, limits, again } = options;
    const secret = group.hidden;
    const outcome = await this.#program.run(testCase, { secret, limits, again });
    const verdict = judge(outcome, testCase, group, limits ?? this.limits);
    const trial = { testCase, group, outcome, verdict, seconds: costOf(outcome) };
    if (verdict.status !== "passed") return trial;
    this.#passingCpu.push(outcome.cpuSeconds);
    if (!memcheck) return trial;

    const obstacle = this.#obstacle();
    if (obstacle !== undefined) {
      const message = `${this.#file} ${obstacle}, so valgrind cannot check it; grade it by hand`;
      return { ...trial, verdict: { status: "error", message } };
    }
    const checked = await this.#program.run(testCase, { secret, again, valgrind: true });
    const memory = judgeMemory(checked, valgrindLimits(this.limits), this.#program.tree);
    return { ...trial, verdict: memory, seconds: trial.seconds + costOf(checked) };
  }

  /** Asks valgrind where a failing run went wrong. It changes feedback, never a verdict. */
  async diagnose({ testCase, group, verdict }: Trial): Promise<Fault | undefined> {
    const helps = ["crashed", "timed-out", "wrong-output", "output-limit"];
    if (verdict.fault || !helps.includes(verdict.status)) return verdict.fault;
    if (!this.#hasValgrind || this.#file === undefined || this.#obstacle()) return undefined;

    const limits = withCpu(valgrindLimits(this.limits), verdict.status === "timed-out" ? 3 : 8);
    const { report } = await this.#program.run(testCase, {
      secret: group.hidden,
      valgrind: true,
      limits,
    });
    const { error, signal } = readFindings(report, this.#program.tree);
    if (error || !signal?.frames.length) return error;
    if (verdict.status === "timed-out") return { ...signal, what: "Still running" };
    return verdict.status === "crashed" ? signal : undefined;
  }

  /** The median of the runs that have passed, in tenths of a second. */
  usualCpuSeconds(): number {
    const sorted = this.#passingCpu.toSorted((a, b) => a - b);
    return Math.floor((sorted[sorted.length >> 1] ?? 0) * 10) / 10;
  }

  #obstacle(): string | undefined {
    const entry = this.#program.tree.get(this.#file ?? "");
    return entry?.kind === "file" ? opaqueToValgrind(entry.bytes) : undefined;
  }
}

const costOf = ({ limit, cpuSeconds, wallSeconds }: Outcome) =>
  limit === "wall" ? wallSeconds : cpuSeconds;
