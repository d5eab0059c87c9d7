// Detects hard-coded answers by looking for the values of the given cases in a submission's source.

import { decodeFile, filesOf, MiB, type Tree } from "@goldleaf/base";
import type { Explorer } from "#checks";
import { frameIn } from "#languages";
import type { CaseEvidence } from "#model";
import { allWithin, aroundOf, type Code, readCode, textOf } from "#syntax";

/** A number or a word within a literal. */
interface Token {
  text: string;
  literal: Code;
}

/** For a long case, finding this many consecutive values in the source is enough. */
const maxRun = 6;
/** These values appear in almost every program, so they are no evidence. */
const commonplace = /^([012]|10|100|true|false|none|null|yes|no|.)$/;

const tokensIn = (text: string): string[] =>
  (text.replace(/\\\w|%[\d.]*\w/g, " ").match(/\d+(\.\d+)?|\p{L}+/gu) ?? []).map((token) =>
    /^\d/.test(token) && token.length < 16 ? `${Number(token)}` : token.toLowerCase(),
  );

/**
 * `course` holds the solution and the starter. Values that appear in them are no evidence against a
 * student.
 */
export async function caseFinder(given: Explorer["given"], course: Tree[]) {
  const usual = await Promise.all(course.map((tree) => tokensOf(tree, [])));
  const runs = given.cases.map(({ input, answer }) =>
    [input, answer]
      .map((text) => tokensIn(text).slice(0, maxRun))
      .filter((run) => run.length > 0 && !usual.some((tokens) => find(run, tokens)))
      .filter(
        (run) =>
          run.length > 1 || !commonplace.test(run[0] as string) || /^[3-9]$/.test(run[0] as string),
      ),
  );
  return async (own: Tree): Promise<CaseEvidence["held"]> => {
    const tokens = await tokensOf(own, given.functions);
    const held = runs.flatMap((ofCase) => {
      const [found] = ofCase.flatMap((run) => {
        const first = find(run, tokens);
        return first ? { run, literal: first.literal } : [];
      });
      if (found === undefined) return [];
      const { run, literal } = found;
      const line = literal.file.text.slice(0, literal.from).split("\n").length;
      const at = frameIn(own, literal.file.path, line);
      return at
        ? { values: run.join(" "), at, isCompared: isTelling(run) && isCompared(literal) }
        : [];
    });
    return [...new Map(held.map((item) => [item.values, item])).values()];
  };
}

/** Whether this run of values is too unusual to appear in a program by chance. */
const isTelling = (run: string[]) =>
  (run.length >= 3 &&
    new Set(run.filter((token) => !commonplace.test(token) || /^[3-9]$/.test(token))).size >= 2) ||
  run.some((token) => token.replace(/0|\./g, "").length >= 4 && /^\d/.test(token));

/** A hard-coded input is compared with something, whereas an example kept for manual testing is not. */
const isCompared = (literal: Code) =>
  aroundOf(literal).some(
    ({ kind, name = "" }) => kind === "equal" || (kind === "call" && /cmp$|^equals$/.test(name)),
  );

const find = (run: string[], tokens: Token[]) =>
  tokens.find((_, start) => run.every((text, at) => tokens[start + at]?.text === text));

/**
 * Collects the tokens in a submission's literals. Pasted examples are skipped: they call the
 * `functions` under test, or stand in a docstring.
 */
async function tokensOf(tree: Tree, functions: string[]): Promise<Token[]> {
  const sources = [...filesOf(tree)].filter(([, { length }]) => length < MiB / 4);
  const files = await Promise.all(
    sources.map(([path, bytes]) => readCode(path, decodeFile(bytes)).catch(() => undefined)),
  );
  const isExample = (literal: Code) => {
    const statement =
      [literal, ...aroundOf(literal)].find(({ parent }) => parent?.kind === "block") ?? literal;
    const callsFunction = ({ kind, name = "" }: Code) =>
      kind === "call" && functions.includes(name);
    return (
      statement === literal ||
      (!/^(if|function|other|loop)$/.test(statement.kind) &&
        allWithin(statement).some(callsFunction))
    );
  };
  return files
    .flatMap((file) => (file ? allWithin(file) : []))
    .filter((code) => code.kind === "literal" && !isExample(code))
    .sort((a, b) => a.file.path.localeCompare(b.file.path) || a.from - b.from)
    .flatMap((literal) => tokensIn(textOf(literal)).map((text) => ({ text, literal })));
}
