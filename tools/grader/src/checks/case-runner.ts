import type { Program, RunChoices } from "../build/program.ts";
import { judge } from "../compare/judge.ts";
import { judgeBuild } from "../compare/judge-build.ts";
import type { Case, Group } from "../model/assignment.ts";
import type { Fault } from "../model/cause.ts";
import type { Outcome } from "../model/job.ts";
import type { Status, Trial, Verdict } from "../model/verdict.ts";
import { withCpu } from "../sandbox/limits.ts";
import type { CheckContext, ReadyInstrument } from "./kind.ts";
import { requireInstalled } from "./not-installed.ts";

export interface TrialOptions {
  /** The instruments that watch, in place of the group's. */
  instruments?: string[];
  /** A shorter time limit. With it, a wall-clock time-out is not retried. */
  cpuSeconds?: number;
  /** Runs it anew, though the same run was made before. */
  again?: boolean;
}

const locatable: Status[] = ["crashed", "timed-out", "wrong-output", "output-limit"];

/** Runs one program on cases, and judges it. */
export class CaseRunner {
  readonly program: Program;
  readonly #context: CheckContext;
  readonly #passingCpu: number[] = [];

  constructor(program: Program, context: CheckContext) {
    this.program = program;
    this.#context = context;
  }

  /** The output is judged on a plain run, because an instrument adds to it and slows it. */
  async try(testCase: Case, group: Group, options: TrialOptions = {}): Promise<Trial> {
    const { instruments = group.instruments, cpuSeconds, again } = options;
    const job = this.program.jobFor(testCase, group);
    const limits = cpuSeconds === undefined ? job.limits : withCpu(job.limits, cpuSeconds);
    const choices = { ...(await this.#buildFor(group)), again };
    const isHasty = cpuSeconds !== undefined;
    const outcome = await this.program.run({ ...job, limits }, { ...choices, isHasty });
    const verdict = judge(outcome, testCase, group.comparison, limits);

    let trial: Trial = { testCase, group, outcome, verdict, seconds: costOf(outcome) };
    if (verdict.status !== "passed") {
      requireInstalled(outcome.stderr, job.argv.join(" "), this.#context.assignment, group);
      return trial;
    }
    this.#passingCpu.push(outcome.cpuSeconds);
    for (const key of instruments) {
      trial = await this.#watch(trial, this.#ready(key), choices);
      if (trial.verdict.status !== "passed") return { ...trial, failedBy: key };
    }
    return trial;
  }

  /** Asks an instrument where a failing run went wrong. It changes feedback, never a verdict. */
  async locate({ testCase, group, verdict }: Trial): Promise<Fault | undefined> {
    if (verdict.fault || !locatable.includes(verdict.status)) return verdict.fault;
    for (const { instrument, variant, unavailable } of this.#context.instruments.values()) {
      const { file } = this.program.recipe;
      if (!instrument.locate || unavailable || file === undefined) continue;
      const build = await this.program.build(variant);
      if (instrument.obstacle(build, file)) continue;

      const job = instrument.watch(this.program.jobFor(testCase, group));
      const limits = withCpu(job.limits, verdict.status === "timed-out" ? 3 : 8);
      const choices = { group, variant, isHasty: true, isLasting: instrument.hasFinished };
      const outcome = await this.program.run({ ...job, limits }, choices);
      return instrument.locate(outcome, verdict.status, build.tree);
    }
    return undefined;
  }

  /** The median CPU time of the runs that have passed, rounded down to a tenth of a second. */
  usualCpuSeconds(): number {
    const sorted = this.#passingCpu.toSorted((a, b) => a - b);
    return Math.floor((sorted[sorted.length >> 1] ?? 0) * 10) / 10;
  }

  async #watch(trial: Trial, ready: ReadyInstrument, choices: RunChoices): Promise<Trial> {
    const { instrument } = ready;
    const { file } = this.program.recipe;
    const build = await this.program.build(choices.variant);
    const obstacle = instrument.obstacle(build, file);
    if (obstacle !== undefined) {
      const reason = `${file} ${obstacle}, so ${instrument.tool} cannot check it; grade it by hand`;
      const verdict: Verdict = { status: "error", cause: { kind: "trouble", reason } };
      return { ...trial, verdict };
    }
    const job = instrument.watch(this.program.jobFor(trial.testCase, trial.group));
    const outcome = await this.program.run(job, { ...choices, isLasting: instrument.hasFinished });
    const verdict = instrument.judge(outcome, job.limits, build.tree);
    return { ...trial, verdict, seconds: trial.seconds + costOf(outcome) };
  }

  /** A group with an instrument runs the build that its instrument needs, if that one succeeds. */
  async #buildFor(group: Group): Promise<RunChoices> {
    const [key] = group.instruments;
    if (key === undefined) return { group };
    const { variant } = this.#ready(key);
    const failure = judgeBuild(await this.program.build(variant), this.program.recipe);
    return failure?.graded === false ? { group } : { group, variant };
  }

  #ready(key: string): ReadyInstrument {
    return this.#context.instruments.get(key) as ReadyInstrument;
  }
}

const costOf = ({ limit, cpuSeconds, wallSeconds }: Outcome) =>
  limit === "wall" ? wallSeconds : cpuSeconds;
