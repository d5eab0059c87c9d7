// Gets the solution's answers to new calls, and decides which of them a student can fairly be expected
// to match.
import { cut, digest, groupBy } from "@goldleaf/base";
import { type Call, isNumber, keyOfCall, type Script } from "@goldleaf/inputs";
import type { Program } from "#build";
import { envToExposeRandomness } from "#languages";
import { type CallList, type Cause, describeEnding } from "#model";
import type { CallLanguage } from "../frameworks/framework.ts";
import type { TestSetup } from "../run/setup.ts";
import { type Answer, batched, replay } from "./replay.ts";
import { type AllowedDifferences, isNothing, isSameAnswer } from "./same-answer.ts";

export interface CallCase extends CallList {
  script: Script;
  answers: Answer[];
}

/**
 * A call that takes the solution longer than this is dropped, because a slower but correct program
 * could time out on it.
 */
const maxSeconds = 0.1;
const repeats = 6;
const maxShown = 400;

/**
 * Classifies an answer. If the solution gives a sort of answer that it gives in no test, it is probably
 * refusing the call.
 */
const sortOf = (call: Call, { value, raised, message }: Answer) =>
  `${keyOfCall(call)} ${raised ? `${raised[0]} ${message?.replace(/-?\d+/g, "0")}` : isNothing(value) ? "nothing" : value && isNumber(value) ? "number" : value?.kind}`;

export class CallCases {
  readonly #solution: Program;
  readonly #setup: TestSetup;
  readonly #language: CallLanguage;
  readonly #usual: AllowedDifferences;
  readonly #sorts: Set<string>;
  readonly #ask: (script: Script) => Promise<Answer[]>;
  readonly #soundness = new Map<string, Promise<boolean>>();

  constructor(
    solution: Program,
    setup: TestSetup,
    usual: AllowedDifferences,
    recorded: Script[],
    answers: Answer[][],
  ) {
    this.#solution = solution;
    this.#setup = setup;
    this.#language = setup.framework.calls as CallLanguage;
    this.#usual = usual;
    this.#sorts = new Set(
      recorded.flatMap((script, row) =>
        script.map((call, at) => sortOf(call, answers[row]?.[at] ?? {})),
      ),
    );
    this.#ask = batched((scripts) => replay(solution, scripts, setup));
  }

  /**
   * Makes a case of the part of the script that the solution answers cleanly. Returns undefined if
   * nothing worth trying is left.
   */
  async caseOf(script: Script, isBeyond = false): Promise<CallCase | undefined> {
    const answers = await this.#ask(script);
    const isClean = (call: Call, answer?: Answer) =>
      answer !== undefined &&
      !(answer.stopped || answer.isUnknown || (answer.seconds ?? 0) > maxSeconds) &&
      // A call of a function is dropped if it raises. If two things are wrong with its arguments, either
      // error would be right.
      (answer.raised
        ? call.kind === "method" && this.#sorts.has(sortOf(call, answer))
        : isBeyond || this.#sorts.has(sortOf(call, answer)));
    const end = script.findIndex((call, at) => !isClean(call, answers[at]));
    const kept = end === -1 ? script : script.slice(0, end);
    return kept.length > Number(script[0]?.kind === "new")
      ? this.upTo({ script, answers }, kept.length - 1)
      : undefined;
  }

  /** The case that ends with the call at `last`. */
  upTo(whole: Pick<CallCase, "script" | "answers">, last: number): CallCase {
    const [script, answers] = [whole.script.slice(0, last + 1), whole.answers.slice(0, last + 1)];
    const language = this.#language;
    const [answer = {}, expressions] = [answers.at(-1), this.#expressions(script)];
    const statements = expressions.map((text, at) =>
      language.statement(text, script[at]?.kind === "new" ? variableOf(script) : undefined),
    );
    // An earlier call that raises is left out of the test, because it would end the test.
    const before = statements.slice(0, -1).filter((_, at) => !answers[at]?.raised);
    const outcome = answer.raised
      ? { raised: answer.raised[0] ?? "" }
      : {
          value: answer.value ? language.value(answer.value) : "",
          isFloat: answer.value?.kind === "float",
        };
    return {
      kind: "calls",
      source: script.length === 1 ? (expressions[0] as string) : statements.join("\n"),
      expected: this.#describe(script.at(-1) as Call, answer, answer).now,
      test: language.test(script, before, expressions.at(-1) as string, outcome),
      script,
      answers,
    };
  }

  /**
   * Keeps the cases that the solution answers in the same way in a second process, where its sets have
   * another order.
   */
  async steady(cases: CallCase[], round = 1): Promise<CallCase[]> {
    const again = await replay(
      this.#solution,
      cases.map(({ script }) => script),
      this.#setup,
      envToExposeRandomness(round),
    );
    return cases.filter(({ script, answers }, row) =>
      script.every(
        (call, at) =>
          again[row]?.[at] &&
          isSameAnswer(call, answers[at] as Answer, again[row][at], this.#usual),
      ),
    );
  }

  isSound(testCase: CallCase): Promise<boolean> {
    const key = digest(testCase.script);
    const isSound =
      this.#soundness.get(key) ??
      this.steady(Array(repeats).fill(testCase), 2).then(({ length }) => length === repeats);
    this.#soundness.set(key, isSound);
    return isSound;
  }

  /** Describes the failure of a program that answered `got` to the case's last call. */
  causeOf({ script, answers, source }: CallCase, got: Answer): Cause {
    const [call, want] = [script.at(-1) as Call, answers.at(-1) as Answer];
    const [ours, theirs] = [this.#describe(call, want, want), this.#describe(call, got, want)];
    const last = cut(this.#expressions(script).at(-1) ?? "", maxShown);
    return {
      kind: "call-differs",
      calls: source,
      last,
      did: theirs.past,
      should: ours.now,
      expected: ours.text,
      actual: theirs.text,
    };
  }

  #expressions(script: Script): string[] {
    return script.map((call) => this.#language.expression(call, variableOf(script)));
  }

  #describe({ args }: Call, { value, raised, message, after, stopped }: Answer, want: Answer) {
    const written = (text: string) => cut(text, maxShown);
    if (stopped) {
      const text = stopped.by === "status" ? "ended the whole program" : describeEnding(stopped);
      return { text, past: text, now: text };
    }
    if (raised) {
      const text = `${raised[0]}${message ? ` (${message})` : ""}`;
      return { text, past: `raised ${text}`, now: `raises ${text}` };
    }
    if (isNothing(want.value) && want.after) {
      const text = written((after ?? args).map(this.#language.value).join(", "));
      return {
        text,
        past: `left ${args.length === 1 ? "its argument" : "its arguments"} as ${text}`,
        now: `leaves ${text}`,
      };
    }
    const text = written(value ? this.#language.value(value) : "");
    return { text, past: `returned ${text}`, now: `returns ${text}` };
  }
}

function variableOf([first]: Script): string {
  const name = (first?.owner ?? "").replace(/^.*[.:$]/, "");
  return `my${first?.name === "new" ? name : `_${name.replace(/(?<=.)[A-Z]/g, "_$&").toLowerCase()}`}`;
}

/**
 * Chooses up to `count` of the cases. If most have the same answer, as with a function that validates
 * input, the others are preferred.
 */
export function balanced(cases: CallCase[], count: number): CallCase[] {
  const byAnswer = [...groupBy(cases, ({ expected }) => expected).values()];
  const most = Math.ceil(count / Math.min(2, byAnswer.length));
  const kept = new Set(
    byAnswer.flatMap((same) =>
      same.filter((_, at) => at < most / 2 || at % Math.ceil((2 * same.length) / most) === 0),
    ),
  );
  const some = cases.filter((testCase) => kept.has(testCase));
  return some
    .filter(
      (_, at) =>
        at < count / 2 ||
        some.length <= count ||
        at % Math.ceil((2 * some.length) / count - 1) === 0,
    )
    .slice(0, count);
}
