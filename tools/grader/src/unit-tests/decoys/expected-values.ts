// Finds the expected values of the tests, and the ways to change them.

import { groupBy } from "@goldleaf/base";
import { allWithin, aroundOf, bare, type Code, functionOf, receiverOf, textOf } from "#syntax";
import { AlwaysRuns, isSetUp } from "./always-runs.ts";
import { type Assertion, assertionsIn } from "./assertions.ts";
import { changedLiteral } from "./change-value.ts";
import { type Constant, Constants } from "./constants.ts";
import type { Change, Edit, Lines } from "./decoy.ts";
import { linesOf } from "./decoy.ts";
import { FixedValues } from "./fixed-values.ts";
import { inputsOf } from "./inputs.ts";
import { Values } from "./values.ts";
import { Variables } from "./variables.ts";

/**
 * Lists the possible changes for each test, the best first. `solution` is the text of the solution's
 * sources.
 */
export function changesIn(files: Code[], solution: string): Change[][] {
  const constants = new Constants(solution);
  // A student's own `split` or `equal` is not the standard one, so the name of such a call is dropped.
  for (const code of files.flatMap((file) => allWithin(file)))
    if (code.kind === "call" && !receiverOf(code) && constants.isStudentsFunction(code.name))
      code.name = undefined;
  const variables = new Variables(files);
  const values = new Values(variables, constants.isStudentsType);
  const found = variables.all
    .filter((code) => code.kind !== "call" || variables.helpersOf(code).length === 0)
    .map(assertionsIn);
  const assertions = found.flatMap(({ assertions }) => assertions);

  /** A side that comes from a table has a value for each row. */
  const rowsOf = (side: Code) =>
    (constants.enumOf(bare(side)) ? [bare(side)] : values.of(side)).map((value) =>
      constants.read(value, values),
    );
  const expectedIn = new Map(
    assertions.map((assertion) => [assertion, expectedSide(assertion, rowsOf, variables)]),
  );
  const expected = [...expectedIn.values()].flatMap((side) => (side ? [side, ...side.parts] : []));
  const inputs = inputsOf(files, {
    variables,
    values,
    constants,
    expected: new Set(expected),
    messages: new Set(found.flatMap(({ messages }) => messages)),
  });

  const fixed: FixedValues = new FixedValues(variables, values, inputs.changeable, (code) =>
    always.has(code),
  );
  const always = new AlwaysRuns(variables, fixed);

  const members = groupBy(variables.all, (code) => constants.enumOf(code));
  function editOf(literal: Code, at: number): Edit[] {
    const type = constants.enumOf(literal);
    const other = type && members.get(type)?.find(({ name }) => name !== literal.name);
    const text = type
      ? other && textOf(literal).replace(/\w+$/, other.name ?? "")
      : changedLiteral(literal, at + 1);
    return text ? [{ path: literal.file.path, from: literal.from, to: literal.to, text }] : [];
  }

  /** For each row, the edits of each way to change it. */
  function choicesOf(assertion: Assertion): Edit[][][] {
    const side = expectedIn.get(assertion);
    if (side === undefined || !fixed.isChosenAlike(side)) return [];
    return rowsOf(side).map((row) =>
      (row?.choices ?? [])
        .filter((literals) => !literals.some((literal) => inputs.all.has(literal)))
        .map((literals) => literals.flatMap(editOf))
        .filter((edits) => edits.length > 0),
    );
  }

  const usable = assertions.filter(({ statement }) => {
    const holder = functionOf(statement);
    return holder && !isSetUp(holder) && always.has(statement);
  });
  const choices = new Map(usable.map((assertion) => [assertion, choicesOf(assertion)]));
  /** The branches of a fixed condition are for different rows, so each has a change of its own. */
  const holderOf = ({ statement }: Assertion) =>
    [statement, ...aroundOf(statement)].find(
      ({ kind, parent }) =>
        kind === "function" || (parent?.kind === "if" && fixed.has(parent.parts[0] as Code)),
    );
  const readers = groupBy(
    usable.flatMap((assertion) =>
      (choices.get(assertion) ?? []).flat(2).map((edit) => ({ edit, assertion })),
    ),
    ({ edit }) => placeOf(edit),
  );
  function changeOf(edits: Edit[]): Change {
    const reading = edits.flatMap((edit) => readers.get(placeOf(edit)) ?? []);
    return {
      edits,
      failsAt: [...new Set(reading.map(({ assertion }) => assertion))].map(linesOfAssertion),
    };
  }

  return [...groupBy(usable, holderOf).values()].map((own) => {
    // The last assertion is preferred, because a test that fails there still leaves the usual state
    // behind.
    const latest = own.toReversed();
    const ofValues = [-1, 0].flatMap((place) =>
      latest.flatMap((assertion) => {
        const rows = (choices.get(assertion) ?? []).filter(
          (row) => row.length > (place === 0 ? 1 : 0),
        );
        return rows.length > 0 ? changeOf(rows.flatMap((row) => row.at(place) ?? [])) : [];
      }),
    );
    const ofTruths = latest.flatMap((assertion) =>
      assertion.sides.length === 1 ? negationOf(assertion) : [],
    );
    return [...ofValues, ...ofTruths];
  });
}

const placeOf = ({ path, from }: Edit) => `${path}:${from}`;

/**
 * Chooses the side that is most plainly a literal as the expected value. In `Clock(25) == "01:00"`, the
 * 25 is an input.
 */
function expectedSide(
  { sides }: Assertion,
  rowsOf: (side: Code) => (Constant | undefined)[],
  variables: Variables,
) {
  function rank(side: Code): number {
    const rows = rowsOf(side).filter((row) => row !== undefined);
    if (rows.length === 0) return 0;
    const plainness = rows.some((row) => row.isPartial)
      ? 2
      : rows.some((row) => row.isConstructed)
        ? 4
        : 6;
    // If both sides are variables, the one that the test uses more often is the actual value.
    const { kind } = bare(side);
    const uses = kind === "name" ? variables.countUses(bare(side)) : Number(kind === "member");
    return plainness + 1 / (1 + uses);
  }
  const [first, second] = sides;
  if (!first || !second) return undefined;
  const best = rank(first) > rank(second) ? first : second;
  return rank(best) > 0 ? best : undefined;
}

/** Negates a condition that the test requires to be true. */
function negationOf(assertion: Assertion): Change {
  const { file, from, to } = assertion.sides[0] as Code;
  const [start, end] = file.language === "python" ? ["(not ", ")"] : ["!(", ")"];
  const edits = [
    { path: file.path, from, to: from, text: start },
    { path: file.path, from: to, to, text: end },
  ];
  return { edits, failsAt: [linesOfAssertion(assertion)] };
}

/** For an `if`, only the lines of the branch that fails the test count. */
const linesOfAssertion = ({ statement }: Assertion): Lines =>
  linesOf(statement.file, statement.kind === "if" ? (statement.parts[1] as Code) : statement);
