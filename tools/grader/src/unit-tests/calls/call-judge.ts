// Compares a student's answers to calls with the solution's.
import { keyOfCall, type Script } from "@goldleaf/inputs";
import type { Program } from "#build";
import { resultOf } from "#checks";
import { type CheckResult, statusOf } from "#model";
import { unearnedAmong } from "../decoys/check-decoys.ts";
import { type Decoys, makeDecoys } from "../decoys/make-decoys.ts";
import type { UnitTest } from "../frameworks/events.ts";
import { hasPassed } from "../judge/outcome.ts";
import { openSuite } from "../run/open-suite.ts";
import { runSuite } from "../run/run-suite.ts";
import type { TestSetup } from "../run/setup.ts";
import type { CallCase, CallCases } from "./call-cases.ts";
import { type Answer, batched, replay } from "./replay.ts";
import {
  type AllowedDifferences,
  differencesShownAllowed,
  isSameAnswer,
  type TestsVerdict,
} from "./same-answer.ts";

export interface CallFailure {
  whole: CallCase;
  /** The part of `whole` that ends with the call that went wrong. */
  testCase: CallCase;
  got: Answer;
}

interface Parts {
  /** The name of the check. */
  name: string;
  setup: TestSetup;
  tests: UnitTest[];
  /** The tests' own calls, and the solution's answers to them. */
  recorded: Script[];
  answers: Answer[][];
  usual: AllowedDifferences;
  maker: CallCases;
}

interface ProgramUnderTest {
  ask(script: Script): Promise<Answer[]>;
  /** Undefined if even the tests' own calls cannot be made on this program. */
  allowedDifferences: Promise<Map<string, AllowedDifferences> | undefined>;
}

export class CallJudge {
  readonly #parts: Parts;
  readonly #underTest = new WeakMap<Program, ProgramUnderTest>();
  #decoys: Promise<Decoys> | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /**
   * Lists the program's failures in the order of the cases. Returns undefined if the program cannot be
   * called at all.
   */
  async failures(program: Program, cases: CallCase[]): Promise<CallFailure[] | undefined> {
    const { ask, allowedDifferences } = this.#prepare(program);
    const [allowedByCall, ...answers] = await Promise.all([
      allowedDifferences,
      ...cases.map(({ script }) => ask(script)),
    ]);
    return (
      allowedByCall &&
      cases.flatMap(
        (testCase, at) => this.#failureIn(testCase, answers[at] ?? [], allowedByCall) ?? [],
      )
    );
  }

  /** Tries one case in a process of its own, since an earlier call may have left state behind. */
  async failureAlone(program: Program, testCase: CallCase): Promise<CallFailure | undefined> {
    const [got = []] = await replay(program, [testCase.script], this.#parts.setup);
    // Finding out which differences the tests allow takes another run, so it is skipped if the program
    // agrees exactly.
    if (this.#failureIn(testCase, got) === undefined) return undefined;
    return this.#failureIn(
      testCase,
      got,
      (await this.#prepare(program).allowedDifferences) ?? new Map(),
    );
  }

  resultOf({ testCase, got }: CallFailure): CheckResult {
    const { name, maker } = this.#parts;
    const status = got.stopped ? statusOf(got.stopped) : got.raised ? "crashed" : "wrong-output";
    return {
      ...resultOf(name, status, maker.causeOf(testCase, got)),
      log: testCase.source,
      failedCalls: testCase,
    };
  }

  /** Without `allowedByCall`, only the solution's exact answer is accepted. */
  #failureIn(
    whole: CallCase,
    got: Answer[],
    allowedByCall?: Map<string, AllowedDifferences>,
  ): CallFailure | undefined {
    for (const [at, call] of whole.script.entries()) {
      const answer = got[at];
      if (answer === undefined || answer.isUnknown) return undefined;
      const allowed = allowedByCall
        ? (allowedByCall.get(keyOfCall(call)) ?? {})
        : { needsPlainValue: true };
      if (!isSameAnswer(call, whole.answers[at] as Answer, answer, allowed))
        return { whole, testCase: this.#parts.maker.upTo(whole, at), got: answer };
    }
    return undefined;
  }

  async #tryTests(program: Program): Promise<TestsVerdict> {
    const { setup, tests } = this.#parts;
    const outcomes = await runSuite(tests, await openSuite(program, setup));
    const passed = tests.filter((test) => hasPassed(test, outcomes.get(test)));
    this.#decoys ??= makeDecoys(tests, setup);
    if ((await unearnedAmong(passed, program, await this.#decoys)).length > 0) return "unearned";
    return passed.length === tests.length ? "passed" : "failed";
  }

  /**
   * Sets up a program for being called. The tests' own calls go to the same process as the first new
   * ones.
   */
  #prepare(program: Program): ProgramUnderTest {
    const known = this.#underTest.get(program);
    if (known) return known;
    const { setup, recorded, answers, usual } = this.#parts;
    const ask = batched((scripts) => replay(program, scripts, setup));
    let verdict: Promise<TestsVerdict> | undefined;
    const tryTests = () => {
      verdict ??= this.#tryTests(program);
      return verdict;
    };
    const allowedDifferences = Promise.all(recorded.map(ask)).then((got) =>
      got.flat().some(({ value, raised }) => value || raised)
        ? differencesShownAllowed(recorded, answers, got, usual, tryTests)
        : undefined,
    );
    this.#underTest.set(program, { ask, allowedDifferences });
    return { ask, allowedDifferences };
  }
}
