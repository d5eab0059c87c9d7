// Finds the copies of the students' code in a course: solution/, starter/, calc_solution.py and their like.
import { posix } from "node:path";
import {
  below,
  escapeRegExp,
  fileEntry,
  filesOf,
  groupBy,
  partOf,
  type Tree,
} from "@goldleaf/base";
import { isTestPath } from "#intake";
import { languageOf } from "#languages";
import { isDocument, roleByName, solutionWords, starterWords } from "./names.ts";
import type { Version } from "./plan.ts";

const isCode = (path: string) => languageOf(path)?.defaults !== undefined;

const mayBeStudentCode = (path: string) =>
  isCode(path) && !isTestPath(path) && !path.endsWith("__init__.py");

/**
 * A name that the tests import is part of the course's layout, even if it looks like a solution or a
 * starter.
 */
export function isImportedByTests(tree: Tree, name: string): boolean {
  const line = new RegExp(
    `^.*\\b(import|from|require|include)\\b.*\\b${escapeRegExp(name)}\\b`,
    "m",
  );
  return [...tree].some(
    ([path, entry]) =>
      isCode(path) && isTestPath(path) && entry.kind === "file" && line.test(`${entry.bytes}`),
  );
}

/** `given` are the versions that the user has named. */
export function setVersionsApart(
  tree: Tree,
  given: Version[],
): { rest: Tree; versions: Version[] } {
  const isImported = (name: string) => isImportedByTests(tree, name);
  const dirs = [
    ...new Set([...tree.keys()].filter(isCode).flatMap((path) => namedFolderOf(path) ?? [])),
  ].filter((dir) => !isImported(posix.basename(dir)));
  const without = (some: Tree, folders: string[]) =>
    partOf(some, (path) => !folders.some((dir) => path.startsWith(`${dir}/`)));
  const twins = twinFolders(without(tree, dirs), [
    ...given.map((version) => version.tree),
    ...dirs.map((dir) => below(tree, dir)),
  ]);
  const copies = foldersOfCopies(without(tree, [...dirs, ...twins]), [
    ...given,
    ...dirs.map((dir) => ({ tree: below(tree, dir), namedAs: roleByName(posix.basename(dir)) })),
  ]);
  const outside = without(tree, [...dirs, ...twins, ...copies]);
  const files = [...outside.keys()]
    .flatMap((path) => namedFileOf(path, outside) ?? [])
    .filter(
      ({ path, namedAs }) =>
        !isImported(posix.parse(path).name) &&
        !dirs.some((dir) => roleByName(posix.basename(dir)) === namedAs),
    );

  const ofFiles = [...groupBy(files, ({ mark }) => mark).values()].map((same) => ({
    place: same.map(({ path }) => path).join(" and "),
    namedAs: same[0]?.namedAs,
    tree: new Map(same.map(({ path, plain }) => [plain, renamed(outside, path, plain)])),
  }));
  const ofFolders = [...dirs, ...twins, ...copies].map((dir) => ({
    place: `${dir}/`,
    tree: below(tree, dir),
    namedAs: copies.includes(dir) ? ("other" as const) : roleByName(posix.basename(dir)),
  }));
  return {
    rest: partOf(outside, (path) => !files.some((file) => file.path === path)),
    versions: [...ofFolders, ...ofFiles],
  };
}

/** Below src/ or tests/, a folder's name is a package name, and does not mark a version. */
function namedFolderOf(path: string): string | undefined {
  const parts = path.split("/").slice(0, -1);
  const at = parts.findIndex(roleByName);
  const isPackage =
    /^(src|lib|app)$/.test(parts[0] ?? "") ||
    isTestPath(`${parts.slice(0, at + 1).join("/")}/x`) ||
    isTestPath(parts[at] ?? "");
  return at === -1 || isPackage ? undefined : parts.slice(0, at + 1).join("/");
}

/** The top folders whose sources have the same paths as those of another folder. */
function twinFolders(tree: Tree, named: Tree[]): string[] {
  const sourcesIn = (some: Tree) => [...some.keys()].filter(mayBeStudentCode).sort().join();
  const tops = topFoldersOf(tree);
  const all = [...named, ...tops.map((dir) => below(tree, dir))].map(sourcesIn);
  return tops.filter((dir) => {
    const own = sourcesIn(below(tree, dir));
    return own !== "" && all.filter((other) => other === own).length > 1;
  });
}

/** The top folders that are not part of a project's usual layout. */
const topFoldersOf = (tree: Tree) =>
  [...new Set([...tree.keys()].flatMap((path) => /^([^./][^/]*)\//.exec(path)?.[1] ?? []))].filter(
    (dir) => !/^(src|lib|app|cmd)$/.test(dir) && !isTestPath(`${dir}/x`) && !isTestPath(dir),
  );

/**
 * The top folders with further copies of a file that students write, such as last year's submissions. If
 * they counted as the course's code, they would reach students in the starter. A folder stays if it has
 * tests, or if other code or a build file names it.
 */
function foldersOfCopies(tree: Tree, named: Pick<Version, "tree" | "namedAs">[]): string[] {
  const namesIn = (paths: Iterable<string>) =>
    [...paths].filter(mayBeStudentCode).map((path) => posix.basename(path));
  // While the solution or the starter is still to be found, such a folder may be that version.
  const isSettled = ["solution", "starter"].every((role) =>
    named.some(({ namedAs }) => namedAs === role),
  );
  const written = new Set([
    ...namesIn([...tree.keys()].filter((path) => /^((src|lib|app)\/|[^/]*$)/.test(path))),
    ...(isSettled ? named.flatMap((version) => namesIn(version.tree.keys())) : []),
  ]);
  return topFoldersOf(tree).filter((dir) => {
    const paths = [...below(tree, dir).keys()];
    if (paths.some(isTestPath) || !namesIn(paths).some((name) => written.has(name))) return false;
    const word = escapeRegExp(dir);
    const mention = new RegExp(
      `\\b(import|from|require|include|package|mod|use)\\b.*\\b${word}\\b|\\b${word}/|-I ?${word}\\b|\\(${word}\\)`,
    );
    const rest = partOf(tree, (path) => !path.startsWith(`${dir}/`) && !isDocument(path));
    return ![rest, ...named.map((version) => version.tree)].some((some) =>
      [...filesOf(some)].some(
        ([path, bytes]) => !path.endsWith(".gitignore") && mention.test(`${bytes}`),
      ),
    );
  });
}

const marks = `${solutionWords}|${starterWords}`.replace(
  /\|(key|start|student|instructor|ref|answers\?)(?=\||$)/g,
  "",
);
const marked = new RegExp(
  `^(?:(?<before>.+?)[_.-]?(?<![a-z])(?<last>${marks})|(?<first>${marks})(?:[_.-](?<after>.+))?)(?<number>[_-]?v?\\d*)$`,
);

/**
 * Recognises a file such as calc_solution.py. In the result, `plain` is the path that a student would give
 * the file, such as calc.py.
 */
function namedFileOf(path: string, tree: Tree) {
  const { dir, name, ext } = posix.parse(path);
  if (!isCode(path) || isTestPath(path)) return undefined;
  // Some courses keep an example in a folder that students' tools pass over.
  if (dir.startsWith(".") && /^(example|exemplar|proof)\b/.test(name))
    return { path, plain: `solution${ext}`, mark: "example", namedAs: "solution" as const };
  const { before, after, first, last, number } =
    marked.exec(name.replace(/(?<=[a-z])(Solution|Starter)$/, (word) => `_${word.toLowerCase()}`))
      ?.groups ?? {};
  const mark = first ?? last;
  // If there is no other such file, solution.py is simply the file that students submit.
  const hasRival = [...tree.keys()].some(
    (other) => other !== path && other.endsWith(ext) && !isTestPath(other),
  );
  if (mark === undefined || !(before || after || hasRival)) return undefined;
  const stem = before ?? after;
  const plain = stem
    ? posix.join(dir, stem + ext)
    : (languageOf(path)?.defaults?.mainFile ?? path).replace(/\.\w+$/, ext);
  return { path, plain, mark: mark + number, namedAs: roleByName(mark) };
}

/** The file's contents under its `plain` name. A Java class is renamed too, since it must match its file. */
function renamed(tree: Tree, path: string, plain: string) {
  const entry = tree.get(path);
  const code = entry?.kind === "file" ? entry.bytes : "";
  if (!path.endsWith(".java")) return fileEntry(code);
  return fileEntry(
    `${code}`.replace(
      new RegExp(`\\b${escapeRegExp(posix.parse(path).name)}\\b`, "g"),
      posix.parse(plain).name,
    ),
  );
}
