// Reads a value that is written out in a test, such as `[1, 2]`, `Point(3, 4)` or `Color.RED`.

import { namesIn } from "#languages";
import { allWithin, argumentsOf, type Code, calleeText, receiverOf, textOf } from "#syntax";
import type { Values } from "./values.ts";

/** These make a value out of their arguments and their receiver, and run no code of a student's. */
const standardCall =
  /^(set|frozenset|list|tuple|dict|sorted|Counter|Fraction|Decimal|date|datetime|array|dedent|bytes|bytearray|BigInt|BigInteger|BigDecimal|Date|\w*Error|\w*Exception|(Array|Linked)List|(Hash|Tree|LinkedHash)?(Set|Map)|Some|Ok|Err|string|vector|u?int\d*|float\d*|rune|byte|join|Join|split|strip|trim|to_string|to_owned|to_vec|into|as_str|as_bytes|toArray|getBytes)$/;
const standardFactory =
  /^(Set|Map|Optional\w*|Big\w+|Local\w+|Duration|Collections|Integer|Long|String|Vec|(Hash|BTree)(Set|Map))(\.|::)(of\w*|valueOf|entry|from|parse|singleton\w*)$/;

export interface Constant {
  /** The ways to change the value. The literals of one choice are changed together. */
  choices: Code[][];
  /** The value is made by a class of the student's. */
  isConstructed?: boolean;
  /** Some items of a list in it are not written out. */
  isPartial?: boolean;
}

export class Constants {
  readonly #types: Set<string>;
  readonly #enums: Set<string>;
  readonly #functions: Set<string>;

  /** `solution` is the text of the solution's sources. */
  constructor(solution: string) {
    this.#types = new Set(namesIn(solution, /\b(?:class|struct|record|enum|type)\s+(\w+)/g));
    this.#functions = new Set([
      ...namesIn(solution, /\b(?:def|fn|func|function)\s+(\w+)/g),
      ...namesIn(solution, /\b(\w+) ?\([^;(){}]*\)[\w\s,]{0,80}\{/g),
      ...namesIn(solution, /\b(\w+) ?[=:] ?(?:async )?(?:function\b|\([^()]*\) ?=>|\w+ ?=>)/g),
    ]);
    this.#enums = new Set([
      ...namesIn(solution, /\benum\s+(?:class\s+|struct\s+)?(\w+)/g),
      ...namesIn(solution, /\bclass\s+(\w+)\([\w., ]*Enum\)/g),
    ]);
  }

  readonly isStudentsType = (type = ""): boolean => this.#types.has(/\w*$/.exec(type)?.[0] ?? "");

  isStudentsFunction(name = ""): boolean {
    return this.#functions.has(name) && !this.#types.has(name);
  }

  /** The enum of which the code names a member. */
  enumOf(code: Code): string | undefined {
    const isNamed = code.kind === "name" || code.kind === "member";
    const [, type] = (isNamed && /^(?:\w+(?:\.|::))*(\w+)(?:\.|::)\w+$/.exec(textOf(code))) || [];
    const isCalled = code.parent?.kind === "call" && code.parent.parts[0] === code;
    return type && this.#enums.has(type) && !isCalled ? type : undefined;
  }

  /**
   * If a call or an operator only builds a value out of other expressions, this returns those
   * expressions.
   */
  ingredientsOf(code: Code): Code[] | undefined {
    if (code.kind === "operator") {
      const isWritten = allWithin(code).every(({ kind }) => /^(operator|literal|same)$/.test(kind));
      return isWritten && /^[-+*/]$/.test(code.name ?? "") ? code.parts : undefined;
    }
    if (code.kind !== "call") return undefined;
    if (this.#isConstructor(code) || standardFactory.test(calleeText(code)))
      return argumentsOf(code);
    if (!standardCall.test(code.name ?? "")) return undefined;
    const receiver = receiverOf(code);
    const isModule =
      receiver &&
      /^(np|numpy|textwrap|datetime|collections|strings|String)$/.test(textOf(receiver));
    return [...(receiver && !isModule ? [receiver] : []), ...argumentsOf(code)];
  }

  /** Undefined if the value is not written out. */
  read(value: Code, values: Values, within: Code[] = []): Constant | undefined {
    const isEmptyList = value.kind === "list" && value.parts.length === 0;
    if (value.kind === "literal" || isEmptyList || this.enumOf(value))
      return { choices: [[value]] };
    const isList = value.kind === "list" && value.name !== "*";
    const parts = isList ? value.parts : this.ingredientsOf(value);
    if (parts === undefined || within.includes(value)) return undefined;
    const items = parts.flatMap((part) =>
      (this.enumOf(part) ? [part] : values.of(part)).map((item) =>
        this.read(item, values, [...within, value]),
      ),
    );
    const isConstructed = isList ? this.isStudentsType(value.name) : this.#isConstructor(value);
    const isPartial = items.some((item) => item === undefined || item.isPartial);
    if (isPartial && (isConstructed || !isList)) return undefined;
    const choices = items.flatMap((item) => item?.choices ?? []);
    // All the fields are changed, because a class may rightly ignore some of them in its equality.
    // Their order decides how much each changes. Two orders are offered, since one may give an equal
    // value, as 2/4 equals 1/2.
    return isConstructed
      ? { choices: [choices.flat().reverse(), choices.flat()], isConstructed }
      : { choices, isPartial, isConstructed: items.some((item) => item?.isConstructed) };
  }

  #isConstructor(call: Code): boolean {
    const [, type, member = ""] = /(\w+)(?:\.|::)(\w+)$/.exec(calleeText(call)) ?? [];
    const isFactory = /^(new|of|valueOf|from)$/.test(member);
    const isVariant = this.#enums.has(type ?? "") && /^[A-Z]/.test(member);
    return (
      this.#types.has(call.name ?? "") || isVariant || (isFactory && this.#types.has(type ?? ""))
    );
  }
}
