// Finds the literals of the tests that may be passed to a student's code. These must not be changed,
// because a correct program passes a test whose input is changed.

import { argumentsOf, type Code, receiverOf } from "#syntax";
import { declaresTest } from "./assertions.ts";
import type { Constants } from "./constants.ts";
import { measuredBy, type Values } from "./values.ts";
import type { Variables } from "./variables.ts";

/** The arguments of these calls only name a test or describe a failure. */
const describes = /^(subTest|Logf?|print(ln)?|INFO|CAPTURE|SCOPED_TRACE)$/;
const onlyReads = /^(operator|equal|unequal|not|and|or|if)$/;

interface Knowledge {
  variables: Variables;
  values: Values;
  constants: Constants;
  /** The expected side of each assertion. */
  expected: Set<Code>;
  messages: Set<Code>;
}

export interface Inputs {
  all: Set<Code>;
  /**
   * The inputs that the student's code could also modify: a collection, or a variable that is passed by
   * reference.
   */
  changeable: Set<Code>;
}

export function inputsOf(files: Code[], known: Knowledge): Inputs {
  const { variables, values, constants, expected, messages } = known;
  const fed = new Set(variables.feeds.map(({ value }) => value));
  const inputs: Inputs = { all: new Set(), changeable: new Set() };
  function add(value: Code, to = inputs.all): void {
    if (to.has(value)) return;
    to.add(value);
    const parts = value.kind === "list" ? value.parts : (constants.ingredientsOf(value) ?? []);
    for (const inner of parts.flatMap((part) => [part, ...values.of(part)])) add(inner, to);
  }
  function use(code: Code): void {
    const { kind, name } = code.parent ?? code;
    const isOnlyRead = onlyReads.test(kind) || name === "range";
    const isByReference = kind === "other" || code.file.language === "cpp";
    for (const value of [code, ...values.of(code)]) {
      add(value);
      if (!isOnlyRead && (isByReference || value.kind !== "literal")) add(value, inputs.changeable);
    }
  }

  const isPattern = (code: Code): boolean =>
    variables.isTarget(code) ||
    (/^(list|pair|same)$/.test(code.kind) && code.parts.some(isPattern));

  /**
   * `isHeld` means that the code's value goes only to an assertion, or to a variable whose own uses
   * decide whether it is an input.
   */
  function visit(code: Code, isHeld: boolean): void {
    if (messages.has(code) || variables.isTarget(code)) return;
    const measured = measuredBy(code);
    const isFed = fed.has(code.kind === "pair" ? (code.parts[0] as Code) : code);
    if (!(isHeld || isFed || measured || isPattern(code) || expected.has(code))) use(code);
    // A change keeps the length of anything but an empty list or string.
    if (measured) for (const value of values.of(measured)) if (value.parts.length === 0) add(value);
    // `Cases.TABLE` may be a variable of the tests, under a longer name.
    if (
      code.kind === "member" &&
      code.name &&
      !measured &&
      values.of(code).some(({ kind }) => kind === "other")
    )
      for (const value of values.of({ ...code, kind: "name", parent: undefined })) add(value);
    const held = measured
      ? [measured]
      : [...values.passedThrough(code), ...(constants.ingredientsOf(code) ?? [])];
    const receiver = code.kind === "call" ? receiverOf(code) : undefined;
    // A method may use all of its object, but a function that is merely stored in a row cannot use the
    // rest of the row.
    const isField =
      receiver &&
      values
        .of(receiver)
        .every(
          (row) =>
            row.kind === "list" &&
            !constants.isStudentsType(row.name) &&
            row.parts.some(({ kind, name }) => kind === "pair" && name === code.name),
        );
    const parts = receiver && !isField ? [receiver, ...argumentsOf(code)] : code.parts;
    for (const part of parts) if (!isDescription(part, code)) visit(part, held.includes(part));
  }

  for (const file of files) visit(file, false);
  for (const value of values.lost) for (const to of Object.values(inputs)) add(value, to);
  return inputs;
}

function isDescription(part: Code, whole: Code): boolean {
  const { kind, name = "", parts } = whole;
  if (kind === "call")
    return (
      describes.test(name) || (part === parts[1] && part.kind !== "function" && declaresTest(whole))
    );
  if (kind !== "operator" || name !== "<<" || part === parts[0]) return false;
  let start = whole;
  while (start.kind === "operator") start = start.parts[0] as Code;
  return /^(EXPECT|ASSERT)_/.test(start.name ?? "");
}
