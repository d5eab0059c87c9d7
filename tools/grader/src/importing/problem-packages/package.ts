import { join, posix } from "node:path";
import { below, count, GraderError, groupBy, type Tree } from "@goldleaf/base";
import type * as z from "zod";
import { readYaml } from "#assignment";

/** A package's files. It keeps track of those that the import takes, so as to list the rest. */
export class ProblemPackage {
  /** Its path, as the user gave it. */
  readonly place: string;
  readonly tree: Tree;
  readonly #taken = new Set<string>();
  readonly #leftOut = new Set<string>();

  constructor(place: string, tree: Tree) {
    this.place = place;
    this.tree = tree;
  }

  /** The names of the files and folders right inside `dir`. */
  namesIn(dir: string): string[] {
    return [...new Set([...below(this.tree, dir).keys()].map(firstPart))];
  }

  takeFile(path: string): Buffer | undefined {
    const entry = this.tree.get(path);
    this.#taken.add(path);
    return entry?.kind === "file" ? entry.bytes : undefined;
  }

  /** All that a folder holds. A single file counts as a folder with only that file in it. */
  takeFolder(path: string): Tree {
    const single = this.tree.get(path);
    const tree = single ? new Map([[posix.basename(path), single]]) : below(this.tree, path);
    for (const name of tree.keys()) this.#taken.add(single ? path : `${path}/${name}`);
    return tree;
  }

  /** A missing file counts as an empty one. Keys that `schema` lacks are listed as left out. */
  takeYaml<Schema extends z.ZodObject>(path: string, schema: Schema): z.output<Schema> {
    const bytes = this.takeFile(path);
    if (bytes === undefined) return schema.parse({});
    const { value, mistakes } = readYaml(join(this.place, path), bytes, schema, schema.loose());
    if (mistakes.length > 0 || value === undefined) throw new GraderError(mistakes.join("\n"));
    this.leaveOutKeys(path, value, schema);
    return schema.parse(value);
  }

  leaveOutKeys(where: string, given: object, { shape }: z.ZodObject): void {
    const unknown = Object.keys(given).filter((key) => !Object.hasOwn(shape, key));
    if (unknown.length > 0) this.leaveOut(`${where}: ${unknown.join(", ")}`);
  }

  leaveOut(what: string): void {
    this.#leftOut.add(what);
  }

  refuse(path: string, problem: string): never {
    throw new GraderError(`${join(this.place, path)}: ${problem}`);
  }

  /** Lists everything that was not imported, one item a line. Call it last. */
  get leftOut(): string[] {
    const untaken = [...this.tree.keys()].filter((path) => !this.#taken.has(path));
    const files = [...groupBy(untaken, patternFor)].map(([pattern, paths]) =>
      paths.length === 1 ? `${paths[0]}` : `${pattern} (${count(paths.length, "file")})`,
    );
    return [...this.#leftOut, ...files];
  }
}

const firstPart = (path: string): string => path.split("/")[0] ?? "";

/** The pattern under which a file is listed as left out: its folder or, among the cases, its extension. */
function patternFor(path: string): string {
  const dir = /^(data|include)\/[^/]+/.exec(path)?.[0] ?? firstPart(path);
  return /^data\/(sample|secret)$/.test(dir) ? `${dir}/*${posix.extname(path)}` : `${dir}/`;
}
