// Decides whether a statement of the tests always runs, whatever the student's code does, unless the
// test fails. An honest program that bypasses an assertion would pass it with any expected value.

import { type Code, calleeText, receiverOf, remembered, textOf } from "#syntax";
import { declaresTest, isFailure } from "./assertions.ts";
import type { FixedValues } from "./fixed-values.ts";
import { nameOfFunction, type Variables } from "./variables.ts";

/** These kinds of code always run all their parts. */
const runsAllParts = /^(block|same|call|member|assign|leave|operator|list|pair)$/;

const runsCallback = (call: Code) =>
  declaresTest(call) ||
  /^(before(All|Each)?|assert(All|Timeout\w*|DoesNotThrow))$/.test(call.name ?? "");

/** Markers before a test's body which say that it may end early, or fail, and still pass. */
const mayFail =
  /\bexpected\s*=\s*[\w.]+\.class|should_panic|!(should|may)fail|xfail|expectedFailure/;

const isMarkedAsTest = /@[\w.]*Test\b|#\[[\w:]*test\b/;

export class AlwaysRuns {
  readonly #variables: Variables;
  readonly #fixed: FixedValues;

  constructor(variables: Variables, fixed: FixedValues) {
    this.#variables = variables;
    this.#fixed = fixed;
  }

  readonly has: (code: Code) => boolean = remembered(false, (code) => {
    const { parent } = code;
    if (code.kind === "function") return this.#isAlwaysCalled(code);
    if (parent === undefined) return true;
    return (this.#runsWithin(code, parent) || isOutsideFunctions(code)) && this.has(parent);
  });

  #runsWithin(code: Code, { kind, parts }: Code): boolean {
    const [first, second] = parts as [Code, Code];
    if (kind === "if")
      return code === first || this.#fixed.has(first) || (code !== second && isFailure(second));
    if (kind === "loop")
      return code !== parts[2] || (this.#fixed.hasFixedLength(second) && !this.#mayLeave(code));
    if (kind === "try") return code === first && parts.slice(1).every(isFailure);
    if (kind === "block") return !parts.slice(0, parts.indexOf(code)).some(this.#mayLeave);
    return kind === "function" || runsAllParts.test(kind);
  }

  /** Whether the student's code can make the test skip what follows this, without failing. */
  readonly #mayLeave: (code: Code) => boolean = remembered(true, (code) => {
    const { kind, parts } = code;
    if (kind === "function" || isFailure(code)) return false;
    // JUnit 4's `thrown.expect(...)` lets the test end with an error.
    if (
      kind === "leave" ||
      (kind === "call" && /\w\.expect$/.test(calleeText(code)) && code.file.language === "java")
    )
      return true;
    if (kind === "if" && this.#fixed.has(parts[0] as Code))
      return parts.slice(1).some((branch) => this.#mayLeaveBranch(branch));
    return parts.some(this.#mayLeave);
  });

  /** A `return` directly under a fixed condition is taken in the same way for every program. */
  #mayLeaveBranch(branch: Code): boolean {
    const statements = branch.kind === "block" ? branch.parts : [branch];
    return statements.some((statement) => statement.kind !== "leave" && this.#mayLeave(statement));
  }

  #isAlwaysCalled(called: Code): boolean {
    const head = textOf({ ...called, to: called.parts[1]?.from ?? called.to });
    const { parent } = called;
    const name = nameOfFunction(called);
    if (mayFail.test(head)) return false;
    if (name === undefined) {
      if (parent?.kind !== "call" || !this.has(parent)) return false;
      const rows = receiverOf(parent);
      if (parent.name === "forEach" && rows)
        return this.#fixed.hasFixedLength(rows) && !this.#mayLeave(called.parts[1] as Code);
      return runsCallback(parent);
    }
    if (isMarkedAsTest.test(head) || isSetUp(called)) return true;
    const mentions = this.#variables.mentionsOf(called);
    if (mentions.length === 0) return /^(typed_)?test/i.test(name);
    return mentions.every((mention) => {
      const call = mention.parent as Code;
      const isCalled = call.parts[0] === mention || runsCallback(call);
      return call.kind === "call" && isCalled && this.has(call);
    });
  }
}

/** Whether the framework runs this function before each test. */
export const isSetUp = (called: Code): boolean =>
  /^(set_?up|before)/i.test(called.name ?? called.parent?.name ?? "") ||
  called.parts.slice(2).some(({ name = "" }) => name.startsWith("Before"));

/** Code inside a class or a namespace still counts as running unconditionally. */
const isOutsideFunctions = (code: Code): boolean =>
  code.parent === undefined || (code.parent.kind !== "function" && isOutsideFunctions(code.parent));
