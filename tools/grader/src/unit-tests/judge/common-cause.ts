// Recognises the commonest errors: a missing name, a call that does not fit a function's signature, and a
// program that asks for input.
import { cut, escapeRegExp, filesOf, guess } from "@goldleaf/base";
import { asksForInput, codeOf, compilerError, languageOf, languages } from "#languages";
import type { Cause, Frame } from "#model";
import type { ProjectFiles } from "../frameworks/framework.ts";

const typesInput = /\bsetIn\(|\bsys\.stdin\b|builtins\W+input|\binput\s*=/;
const staticScanner = /\bstatic\b[\w\s.]*\bScanner\s+\w+\s*=/;

/**
 * `said` is a compiler's or an interpreter's error, and `at` is where in the student's code it came from.
 * An error from within that code is the student's own bug, and says nothing of what the tests ask for.
 */
export function commonCause(
  said: string,
  at: Frame | undefined,
  { own, tree }: ProjectFiles,
  isLoading: boolean,
): Cause | undefined {
  if (asksForInput(said)) {
    const has = (pattern: RegExp, isOwn: boolean) =>
      [...filesOf(tree)].some(
        ([path, bytes]) => own.has(path) === isOwn && languageOf(path) && pattern.test(`${bytes}`),
      );
    const mayType = has(typesInput, false) || undefined;
    return {
      kind: "reads-input",
      at,
      isLoading,
      mayType,
      keepsScanner: (mayType && has(staticScanner, true)) || undefined,
    };
  }
  if (at) return undefined;
  const wordsIn = (paths: string[]) => {
    const files = filesOf(tree);
    const sources = paths.filter((path) => languageOf(path) && files.has(path));
    return new Set(
      sources.flatMap(
        (path) => codeOf(path, files.get(path) as Buffer).match(/[A-Za-z_]\w*/g) ?? [],
      ),
    );
  };
  const ownWords = wordsIn([...own.keys()]);
  const matchOf = (key: "missingName" | "wrongSignature") =>
    languages
      .flatMap((language) => language[key] ?? [])
      .map((pattern) => pattern.exec(said))
      .filter((match) => match !== null)
      .sort((a, b) => a.index - b.index)[0];
  const [missing, misfit] = [matchOf("missingName"), matchOf("wrongSignature")];

  if (misfit && misfit.index <= (missing?.index ?? said.length)) {
    const name = misfit.groups?.name ?? "";
    return ownWords.has(name)
      ? {
          kind: "wrong-signature",
          name,
          said: cut(
            compilerError(said)?.replace(/^\S+ (error: )?/, "") ?? said.replace(/^\w+Error: /, ""),
            240,
          ),
        }
      : undefined;
  }
  const { name, owner, symbol } = missing?.groups ?? {};
  const declares = (type: string) =>
    [...filesOf(tree)].some(
      ([path, bytes]) =>
        own.has(path) &&
        languageOf(path) &&
        new RegExp(
          `\\b(class|struct|interface|enum|record|type) +${escapeRegExp(type)}\\b|^${escapeRegExp(type)} *=`,
          "m",
        ).test(codeOf(path, bytes)),
    );
  // An object of the wrong type lacks a name too, as `None` lacks `append`.
  const isOwn = (word: string) =>
    declares(word) || [...own.keys()].some((path) => path.split(/[/.]/).includes(word));
  if (name === undefined || (owner !== undefined && !isOwn(owner.split(".").at(-1) as string)))
    return undefined;
  const testWords = wordsIn([...tree.keys()].filter((path) => !own.has(path)));
  const lookAlike = guess(
    name,
    [...ownWords].filter((word) => word !== name && !testWords.has(word)),
  );
  // What is missing may be a helper or an operator, which no test names.
  if (symbol)
    return {
      kind: "missing-name",
      name,
      symbol: cut(symbol, 200),
      lookAlike: testWords.has(name) && name.length > 1 ? lookAlike : undefined,
    };
  return { kind: "missing-name", name, lookAlike, isMentioned: ownWords.has(name) || undefined };
}
