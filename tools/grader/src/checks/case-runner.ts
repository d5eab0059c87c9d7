import { type Job, type Outcome, withCpu } from "@goldleaf/sandbox";
import type { Program, RunChoices, Variant } from "#build";
import { judgeBuild } from "#compare";
import { printsCaughtErrors } from "#languages";
import type { Case, Fault, Group, Status, Trial, Verdict } from "#model";
import type { CheckContext, ReadyInstrument } from "./check-context.ts";
import { requireInstalled } from "./not-installed.ts";
import { judgeCase, runCase } from "./run-case.ts";

export interface TrialOptions {
  /** The instruments to run with, in place of the group's own. */
  instruments?: string[];
  /** A shorter time limit. With it, a wall-clock time-out is not retried. */
  cpuSeconds?: number;
  /** Asks for a second run of the same case. Its outcome is cached separately from the first. */
  rerun?: boolean;
}

const locatable: Status[] = ["crashed", "timed-out", "wrong-output", "output-limit"];

/** Runs one program on cases, and judges each run. */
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
    const { instruments = group.instruments, cpuSeconds, rerun } = options;
    const { assignment, instructor } = this.#context;
    const toRun = { testCase, group, instructor };
    const choices = { ...(await this.#buildFor(group)), rerun };
    const skipTimeoutRetry = cpuSeconds !== undefined;
    const adapt = (job: Job) =>
      skipTimeoutRetry ? { ...job, limits: withCpu(job.limits, cpuSeconds) } : job;
    const run = await runCase(this.program, toRun, { ...choices, skipTimeoutRetry }, adapt);
    const { outcome } = run;
    // If a caught exception looks the same as an uncaught one, it is judged in the student's favor.
    const isUnclear = outcome.exitCode !== 0 && printsCaughtErrors(this.program.recipe.source);
    const judged = isUnclear ? { ...testCase, mayThrow: true } : testCase;
    const verdict = await judgeCase(run, { ...toRun, testCase: judged });

    let trial: Trial = { testCase, group, outcome, verdict, seconds: costOf(outcome) };
    if (verdict.status !== "passed" && !verdict.credit) {
      requireInstalled(
        outcome.stderr,
        testCase.own?.run ?? this.program.recipe.run.join(" "),
        assignment,
        group,
      );
      return trial;
    }
    this.#passingCpu.push(outcome.cpuSeconds);
    for (const key of instruments) {
      trial = await this.#watch(trial, this.#ready(key), choices);
      if (trial.verdict.status !== "passed") return { ...trial, failedBy: key };
    }
    return verdict.status === "passed" ? trial : { ...trial, verdict };
  }

  /** Asks an instrument where a failing run went wrong. It changes feedback, never a verdict. */
  async locate({ testCase, group, verdict }: Trial): Promise<Fault | undefined> {
    const isWaiting = verdict.cause?.kind === "deadlock";
    if (verdict.fault || isWaiting || !locatable.includes(verdict.status)) return verdict.fault;
    if (this.program.recipe.file === undefined || testCase.own?.run) return undefined;
    const all: ReadyInstrument[] = [];
    for (const instrument of this.#context.instruments.values())
      if ((await instrument.whyUnusable()) === undefined) all.push(instrument);
    // An instrument that needs its own build is used only if a group asks for it, or if no other is
    // available. It then goes first, because it detects a stack overrun at the place where it happens.
    const cheap = all.filter(({ instrument }) => instrument.isTransparent);
    const asked = [
      ...all.filter(
        (instrument) => !cheap.includes(instrument) && (instrument.isUsed || cheap.length === 0),
      ),
      ...cheap,
    ];
    for (const { instrument, variant } of asked) {
      const { file } = this.program.recipe;
      if (!instrument.locate) continue;
      const build = await this.program.build(variant);
      if (instrument.obstacle(build, file)) continue;

      const watch = (plain: Job) => {
        const job = instrument.watch(plain, { leaks: false });
        return { ...job, limits: withCpu(job.limits, verdict.status === "timed-out" ? 3 : 8) };
      };
      const toRun = { testCase, group, instructor: this.#context.instructor };
      const choices = { variant, skipTimeoutRetry: true, isCacheable: instrument.hasFinished };
      const { outcome } = await runCase(this.program, toRun, choices, watch);
      const fault = instrument.locate(outcome, verdict.status, build.tree);
      if (fault) return fault;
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
    const lacking = instrument.lacking?.(await this.program.build(ready.variant));
    if (lacking !== undefined)
      return {
        ...trial,
        verdict: { status: "skipped", cause: { kind: "trouble", reason: lacking } },
      };
    const variant = await this.#ifItBuilds(ready.variant);
    const build = await this.program.build(variant);
    const obstacle = instrument.obstacle(build, file);
    if (obstacle !== undefined) {
      const reason = `${file} ${obstacle}, so ${instrument.tool} cannot check it; grade it by hand`;
      const verdict: Verdict = { status: "error", cause: { kind: "trouble", reason } };
      return { ...trial, verdict };
    }
    const toRun = { ...trial, instructor: this.#context.instructor };
    const watched = { ...choices, variant, isCacheable: instrument.hasFinished };
    const watch = (job: Job) => instrument.watch(job, { leaks: !trial.group.allowsLeaks });
    const { outcome, limits } = await runCase(this.program, toRun, watched, watch);
    const verdict = instrument.judge(outcome, limits, build.tree);
    return { ...trial, verdict, seconds: trial.seconds + costOf(outcome) };
  }

  /**
   * If the program's own Makefile builds it with a sanitizer, this chooses the build that the group's
   * instrument can watch.
   */
  async #buildFor(group: Group): Promise<RunChoices> {
    const ready = group.instruments
      .map((key) => this.#ready(key))
      .find(({ instrument }) => instrument.isTransparent);
    const obstacle = ready?.instrument.obstacle(
      await this.program.build(),
      this.program.recipe.file,
    );
    return {
      group,
      variant: ready && obstacle ? await this.#ifItBuilds(ready.variant) : undefined,
    };
  }

  async #ifItBuilds(variant: Variant): Promise<Variant | undefined> {
    const failure = judgeBuild(await this.program.build(variant), this.program.recipe);
    return failure?.graded === false ? undefined : variant;
  }

  #ready(key: string): ReadyInstrument {
    return this.#context.instruments.get(key) as ReadyInstrument;
  }
}

const costOf = ({ limit, cpuSeconds, wallSeconds }: Outcome) =>
  limit === "wall" ? wallSeconds : cpuSeconds;
