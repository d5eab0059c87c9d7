// Which sources a program in Java uses, and the name of the class that starts it.

import { posix } from "node:path";
import { join as joinWords, quote } from "shlex";
import { isTestPath } from "#intake";
import { classNameOf, namesIn } from "#languages";
import { supersededClasses } from "./java-classes.ts";
import { type ChooseCommands, fitsTemplate } from "./project.ts";

const compile = (sources: string, folder = ".") =>
  `javac -g -encoding UTF-8 -d ${folder} ${sources}`;
const compileInPlace = (sources: string) => `javac -g -encoding UTF-8 ${sources}`;

/** javac stops at syntax errors, so the other errors come only in a second round. */
const maxRounds = 4;

export const javaCommands: ChooseCommands = async ({ own, provided, places, commands, ask }) => {
  const [, started] = /^java (?:[\w.]+\.)?(\w+)$/.exec(commands.run) ?? [];
  const isUsual = [compile, compileInPlace].some((template) =>
    fitsTemplate(commands.build, template),
  );
  const given = [...provided.keys()].filter((path) => path.endsWith(".java"));
  const [, main] =
    [...places, ...given.map((path) => [path, path] as const)].find(
      ([path]) => posix.basename(path) === `${started}.java`,
    ) ?? [];
  if (!isUsual || main === undefined) return undefined;

  const wanted = [...new Set([...places.values(), ...given])].filter((path) =>
    path.endsWith(".java"),
  );
  const extra = new Map(
    [...own].filter(([path]) => /(?<!module-info)\.java$/.test(path) && !wanted.includes(path)),
  );
  const certain = new Map([...own, ...provided].filter(([path]) => wanted.includes(path)));
  const superseded = supersededClasses(extra, certain, [...places.values()]);
  const others = [...extra.keys()].filter((path) => !superseded.includes(path));
  const sources = (await withoutBroken(wanted, others, ask)) ?? [
    ...wanted,
    ...others.filter((path) => !isTestPath(path)),
  ];
  const name = classNameOf(main, `${own.get(main) ?? provided.get(main)}`);
  return { build: compile(joinWords(sources)), run: `java ${quote(name)}` };
};

/** The sources that compile together. Undefined if the `wanted` ones need one that does not compile. */
async function withoutBroken(
  wanted: string[],
  others: string[],
  ask: (line: string) => Promise<string>,
) {
  if (others.length === 0) return wanted;
  let kept = [...wanted, ...others];
  for (let round = 0; round < maxRounds; round++) {
    const line = `mkdir .classes && ${compile(`-Xmaxerrs 1000 ${joinWords(kept)}`, ".classes")} 2>&1 && find .classes -name '*.class'`;
    const said = await ask(line);
    const blamed = namesIn(said, /^(.+\.java):\d+: error: /gm);
    if (blamed.length === 0) return isReplaced(others, kept, said) ? undefined : kept;
    if (blamed.every((path) => wanted.includes(path))) return undefined;
    kept = kept.filter((path) => wanted.includes(path) || !blamed.includes(path));
  }
  return undefined;
}

/** Whether another file, such as an older version, supplied the class of a file that was left out. */
function isReplaced(others: string[], kept: string[], classes: string): boolean {
  const keptNames = kept.map((path) => posix.basename(path));
  return others.some(
    (path) =>
      !keptNames.includes(posix.basename(path)) &&
      classes.includes(`/${posix.parse(path).name}.class`),
  );
}
