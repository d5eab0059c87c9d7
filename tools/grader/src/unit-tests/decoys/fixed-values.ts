// Decides which expressions of the tests have the same value for every program.

import { argumentsOf, type Code, remembered } from "#syntax";
import { measuredBy, type Values } from "./values.ts";
import type { Variables } from "./variables.ts";

export class FixedValues {
  readonly #variables: Variables;
  readonly #values: Values;
  /** Whether a statement runs regardless of what the student's code does. */
  readonly #alwaysRuns: (statement: Code) => boolean;

  readonly #changeable: Set<Code>;

  /** The student's code may change the `changeable` values. */
  constructor(
    variables: Variables,
    values: Values,
    changeable: Set<Code>,
    alwaysRuns: (statement: Code) => boolean,
  ) {
    this.#variables = variables;
    this.#values = values;
    this.#changeable = changeable;
    this.#alwaysRuns = alwaysRuns;
  }

  /** The counter of a loop depends only on itself, and so is fixed. */
  readonly has: (code: Code) => boolean = remembered(true, (code) => {
    const measured = measuredBy(code);
    if (measured) return this.hasFixedLength(measured);
    if (code.kind === "literal") return true;
    if (/^(operator|equal|unequal|not|and|or|list|pair)$/.test(code.kind))
      return code.parts.every(this.has);
    if (code.kind === "same") return this.has(code.parts[0] as Code);
    if (isRange(code)) return argumentsOf(code).every(this.has);
    if (code.kind === "name" && this.#isCounter(code)) return true;
    const isWritten = (value: Code) =>
      value !== code && !this.#changeable.has(value) && this.has(value);
    return this.isChosenAlike(code) && this.#values.of(code).every(isWritten);
  });

  hasFixedLength(code: Code): boolean {
    if (isRange(code)) return this.has(code);
    const passed = code.kind === "call" ? this.#values.passedThrough(code) : [];
    if (/^(enumerate|zip|items|entries)$/.test(code.name ?? "") && passed.length > 0)
      return passed.every((part) => this.hasFixedLength(part));
    const isWritten = (value: Code) =>
      (value.kind === "literal" || (value.kind === "list" && value.name !== "*")) &&
      !this.#changeable.has(value);
    return this.isChosenAlike(code) && this.#values.of(code).every(isWritten);
  }

  /** Whether the expression's value at any moment is chosen independently of the student's code. */
  readonly isChosenAlike: (code: Code) => boolean = remembered(true, (code) => {
    if (code.kind === "name")
      return this.#variables.bindingsOf(code).every(({ feed }) => {
        if (feed === undefined) return false;
        const isUsual = feed.statement?.parent?.kind === "list";
        const runs = !feed.statement || isUsual || this.#alwaysRuns(feed.statement);
        return runs && this.isChosenAlike(feed.value);
      });
    const index = code.kind === "member" ? code.parts[1] : undefined;
    const isIndexFixed = index === undefined || this.has(index);
    return (
      isIndexFixed &&
      this.#values
        .passedThrough(code)
        .every((part) => code.kind === "list" || this.isChosenAlike(part))
    );
  });

  #isCounter(name: Code): boolean {
    const bindings = this.#variables.bindingsOf(name);
    return (
      bindings.length > 0 &&
      bindings.every(({ feed }) => feed?.isEach && isRange(feed.value) && this.has(feed.value))
    );
  }
}

const isRange = ({ kind, name }: Code) => kind === "call" && name === "range";
