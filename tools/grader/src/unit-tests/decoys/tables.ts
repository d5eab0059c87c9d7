// The tables from which the frameworks give a test its parameters.

import {
  allWithin,
  argumentsOf,
  bare,
  type Code,
  keyIn,
  listLike,
  receiverOf,
  textOf,
} from "#syntax";

/** Gives a value to a variable, or to a pattern of them. */
export interface Feed {
  target: Code;
  value: Code;
  /** The target gets each item of the value in turn. */
  isEach?: boolean;
  /** The statement that assigns the value, if it does not always run before the variable is read. */
  statement?: Code;
}

/** `all` is all the code of the tests. */
export function tablesOf(test: Code, all: Code[]): Feed[] {
  const [parameters, , ...decorators] = test.parts as [Code, Code, ...Code[]];
  return [
    ...decorators.flatMap((decorator) => ofDecorator(decorator, test, all)),
    ...(test.parent?.kind === "call" ? ofCallback(test.parent, parameters) : []),
    ...(test.name === "TEST_P" ? ofGoogleTest(test, all) : []),
  ];
}

const each = (target: Code | undefined, value: Code | undefined): Feed[] =>
  target && value ? [{ target, value, isEach: true }] : [];

function ofDecorator(decorator: Code, test: Code, all: Code[]): Feed[] {
  const parameters = test.parts[0] as Code;
  const [first, second] = argumentsOf(decorator);
  switch (decorator.name) {
    case "parametrize": {
      if (!first || /\bindirect\b/.test(textOf(decorator))) return [];
      const targets = (textOf(first).match(/\w+/g) ?? []).map((word) =>
        parameters.parts.find(({ name }) => name === word),
      );
      const known = targets.filter((target) => target !== undefined);
      const isSingle = first.kind === "literal" && targets.length === 1;
      if (known.length < targets.length) return [];
      return each(isSingle ? known[0] : listLike(first, known), second);
    }
    case "expand":
      return each(parameters, first);
    case "CsvSource":
      return each(parameters, rowsOfCsv(decorator));
    case "MethodSource": {
      const name = first ? keyIn(textOf(first)) : test.name;
      const providers = all.filter(
        (code) => code.kind === "function" && code.name === name && code.file === test.file,
      );
      const last = providers.find((code) => code !== test)?.parts[1]?.parts.at(-1);
      return last?.kind === "leave" ? each(parameters, last.parts[0]) : [];
    }
    default:
      return [];
  }
}

/** `rows.forEach((row) => ...)`, and Jest's `test.each(rows)(title, (a, b) => ...)`. */
function ofCallback(call: Code, parameters: Code): Feed[] {
  if (call.name === "forEach") return each(parameters.parts[0], receiverOf(call));
  const [callee] = call.parts;
  if (callee?.kind !== "call" || callee.name !== "each") return [];
  return each(parameters.parts.length > 1 ? parameters : parameters.parts[0], callee.parts[1]);
}

/** Within `TEST_P(Suite, name)`, each call of `GetParam` stands for a variable that has the suite's rows. */
function ofGoogleTest(test: Code, all: Code[]): Feed[] {
  const suite = /\(\s*(\w+)/.exec(textOf(test))?.[1];
  const target = allWithin(test).find(({ kind, name }) => kind === "name" && name === "GetParam");
  return all
    .filter(({ kind, name = "" }) => kind === "call" && /^INSTANTIATE_TEST_\w+_P$/.test(name))
    .filter(({ parts }) => parts[2]?.name === suite)
    .flatMap(({ parts }) => each(target, parts[3]));
}

/**
 * Reads the cells of JUnit's `@CsvSource`, which are inside strings. A row with an escape is left out,
 * and so is a whole table that has other options.
 */
function rowsOfCsv(source: Code): Code | undefined {
  const [given, ...options] = argumentsOf(source);
  const value = given?.kind === "pair" ? given.parts[0] : given;
  if (!value || options.length > 0) return undefined;
  const strings = allWithin(bare(value)).filter(({ kind }) => kind === "literal");
  const rows = strings.flatMap((string) =>
    [...textOf(string).matchAll(/(?<=^"(?!"")|\n)[^"\\\r\n]+(?="*\r?$)/gm)].map((row) => {
      const cells = [...row[0].matchAll(/(?<=^|,)(\s*)('[^']*'|[^,]*?)\s*(?=,|$)/g)];
      const parts = cells.map(({ 1: space = "", 2: text = "", index }): Code => {
        const from = string.from + row.index + index + space.length;
        return { ...string, name: text, from, to: from + text.length };
      });
      return listLike(string, parts);
    }),
  );
  return listLike(source, rows);
}
