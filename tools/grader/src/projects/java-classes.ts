// Java finds a class by its name, and not by its file, so an older version of a file could be used in
// its place.

import { posix } from "node:path";
import { type Files, groupBy } from "@goldleaf/base";
import { backupsAmong, distanceFromWork } from "#intake";
import { namesIn, packageIn } from "#languages";

export const withoutJavaText = (bytes: Buffer): string =>
  bytes.toString().replace(/\/\*[\s\S]*?(\*\/|$)|\/\/.*|"(\\.|[^"\\\n])*"/g, " ");

export const javaTypesIn = (bytes: Buffer): string[] =>
  namesIn(withoutJavaText(bytes), /\b(?:class|interface|enum|record)\s+(\w+)/g);

/** The class that a file is named after, and the first that it declares. */
const classesOf = (path: string, bytes: Buffer) =>
  [posix.parse(path).name, ...javaTypesIn(bytes).slice(0, 1)].map(
    (name) => `${packageIn(bytes)}.${name}`,
  );

/**
 * Finds the `extra` sources that declare a class a second time. The class in a `certain` source wins,
 * and then the one nearest to the `asked` files. If two are equally near, neither wins.
 */
export function supersededClasses(extra: Files, certain: Files, asked: string[]): string[] {
  const isSource = ([path]: [string, Buffer]) => path.endsWith(".java");
  const paths = [...certain.keys(), ...extra.keys()];
  const [backups, distance] = [backupsAmong(paths, asked), distanceFromWork(paths, asked)];
  const rank = (path: string) => (backups.has(path) ? 1000 : 0) + distance(path);
  const sources = [...extra].filter(isSource).sort(([a], [b]) => rank(a) - rank(b));
  const taken = new Set([...certain].filter(isSource).flatMap((source) => classesOf(...source)));
  const superseded: string[] = [];
  const rivals = groupBy(sources, ([path, bytes]) => `${rank(path)} ${classesOf(path, bytes)[0]}`);
  for (const group of rivals.values()) {
    const [[path, bytes]] = group as [[string, Buffer]];
    const classes = classesOf(path, bytes);
    const isTaken = classes.some((name) => taken.has(name));
    const areAlike = group.every(([, other]) => other.equals(bytes));
    superseded.push(...group.slice(!isTaken && areAlike ? 1 : 0).map(([other]) => other));
    if (!isTaken) for (const name of classes) taken.add(name);
  }
  return superseded;
}
