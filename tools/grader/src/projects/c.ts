// Which sources a program in C or C++ uses. The compiler says which files are included, and the
// objects' symbols say which sources the linker needs.

import { posix } from "node:path";
import { join as joinWords } from "shlex";
import { distanceFromWork, versionsByName, versionsByPlace } from "#intake";
import { endingOf, includeOptions, type OfferedLanguage } from "#languages";
import { type ChooseCommands, fitsTemplate, programName } from "./project.ts";

/** Past this many of a student's other sources, compiling each one would take too long. */
const maxSources = 60;

interface Compiled {
  path: string;
  isBuilt: boolean;
  includes: string[];
  defines: Set<string>;
  needs: string[];
}

export const compiledCommands =
  ({ build, endings }: OfferedLanguage): ChooseCommands =>
  async (project) => {
    const { own, provided, places, commands, ask } = project;
    if (build === undefined || !fitsTemplate(commands.build, build)) return undefined;
    const isSource = (path: string) => endingOf(path) === endings[0];
    const wanted = [...new Set([...places.values(), ...provided.keys()])].filter(isSource);
    const others = [...own.keys()].filter((path) => isSource(path) && !wanted.includes(path));
    const distance = distanceFromWork([...own.keys()], [...places.values()]);
    const headers = [
      ...provided.keys(),
      ...[...own.keys()].sort((a, b) => distance(a) - distance(b)),
    ];
    const options = includeOptions(headers);
    const includes = options === includeOptions([]) ? "" : `${options} `;
    const compiler = build("").split(" ").slice(0, 3).join(" ");
    const all = [...wanted, ...others.slice(0, maxSources)];
    // Only a source that others include, or that nothing needs, could be left out.
    const compiled =
      all.length > 1 ? readReport(await ask(reportLine(compiler, includes, all))) : [];
    const used = all.length > 1 ? usedSources(compiled, wanted) : all;
    if (used === undefined || wanted.length === 0) return undefined;
    const program = programName(project);
    const sources = joinWords(used.map((path) => path.replace(/^-/, "./-")));
    const atTop = all.filter((path) => !path.includes("/"));
    const isUsual =
      commands.build === build(`*${endings[0]}`) && includes === "" && program === "main";
    if (isUsual && used.toSorted().join() === atTop.toSorted().join()) return undefined;
    return {
      build: build(includes + sources).replace("-o main", `-o ${program}`),
      run: `./${program}`,
    };
  };

/** Prints each source's name, the files that it includes, and its object's symbols if it compiles. */
const reportLine = (
  compiler: string,
  includes: string,
  sources: string[],
) => `for source in ${joinWords(sources)}; do
  printf 'source %s\\n' "$source"
  ${compiler} ${includes}-E -H "./$source" 2>&1 > /dev/null | sed -n 's/^\\.\\.* \\([^/]\\)/includes \\1/p'
  ${compiler} -O0 -w ${includes}-c "./$source" -o .object 2> /dev/null && echo built && nm -gP .object | cut -d ' ' -f 1,2
done`;

function readReport(report: string): Compiled[] {
  return report
    .split(/^source /m)
    .slice(1)
    .map((part) => {
      const [path = "", ...lines] = part.split("\n");
      const symbols = (types: RegExp) =>
        lines.flatMap((line) => (types.test(line) ? line.slice(0, -2) : []));
      return {
        path,
        isBuilt: lines.includes("built"),
        includes: lines
          .flatMap((line) => /^includes (.*)/.exec(line)?.[1] ?? [])
          .map((included) => posix.normalize(included))
          .filter((included) => included !== path),
        defines: new Set(symbols(/^\S+ [A-TV-Z]$/)),
        needs: symbols(/^\S+ U$/),
      };
    });
}

const hasMain = ({ defines }: Compiled) => defines.has("main") || defines.has("_main");
const stemOf = (path: string) => posix.parse(path).name;
const withoutEnding = (path: string) => path.replace(/\.\w+$/, "");

/**
 * Lists the sources to link: the `wanted` ones, and those that they need. Returns undefined if two sources
 * could equally supply a function that the program needs.
 */
export function usedSources(compiled: Compiled[], wanted: string[]): string[] | undefined {
  const paths = compiled.map(({ path }) => path);
  const originals = new Map([...versionsByPlace(paths, wanted), ...versionsByName(paths, wanted)]);
  const used = compiled.filter(({ path }) => wanted.includes(path));
  const included = () => used.flatMap(({ includes }) => includes);

  /**
   * Ranks a source by whether the program includes its header. The rank is above 0 if it does, and
   * highest if the header is beside the source.
   */
  function headerRank({ path }: Compiled): number {
    if (included().some((header) => withoutEnding(header) === withoutEnding(path))) return 2;
    const hasHeader = included().some((header) => stemOf(header) === stemOf(path));
    return hasHeader && stemOf(originals.get(path) ?? "") !== stemOf(path) ? 1 : 0;
  }
  /**
   * A file that looks like another version of a source may be linked in addition to it, but never in
   * its place.
   */
  function mayBeUsed(source: Compiled): boolean {
    const original = originals.get(source.path);
    if (used.includes(source) || included().includes(source.path) || hasMain(source)) return false;
    return (
      original === undefined ||
      headerRank(source) > 0 ||
      used.some(({ path, isBuilt }) => path === original && isBuilt)
    );
  }

  for (let before = 0; before < used.length; ) {
    before = used.length;
    // A source goes with its header even if it does not compile, so that its own error is the one shown.
    used.push(
      ...compiled.filter((unit) => !unit.isBuilt && mayBeUsed(unit) && headerRank(unit) > 0),
    );
    for (const symbol of used.flatMap(({ needs }) => needs)) {
      if (used.some(({ defines }) => defines.has(symbol))) continue;
      const giving = compiled.filter((unit) => unit.defines.has(symbol) && mayBeUsed(unit));
      const best = Math.max(...giving.map(headerRank));
      const [giver, rival] = giving.filter((unit) => headerRank(unit) === best);
      if (rival) return undefined;
      if (giver) used.push(giver);
    }
  }
  return used.map(({ path }) => path).filter((path) => !included().includes(path));
}
