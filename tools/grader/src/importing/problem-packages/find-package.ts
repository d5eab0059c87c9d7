// Finds a problem package in a folder or an archive.
import { GraderError } from "@goldleaf/base";
import type { Folder } from "#intake";

const foldersIn = (folder: Folder) => folder.list().filter((item) => item.kind === "folder");

/** Every key of problem.yaml is optional in the older format, and so is the file in DOMjudge. */
const isPackage = (folder: Folder): boolean =>
  folder.list().some(({ name }) => name === "problem.yaml" || name === "domjudge-problem.ini") ||
  foldersIn(folder).some(
    (data) => data.name === "data" && data.list().some(({ name }) => name === "secret"),
  );

/** An autograder or a Classroom repository may hold files with a package's names. */
const outranksPackage = (top: Folder): boolean =>
  top.list().some(({ name }) => name === "run_autograder") ||
  foldersIn(top).some(
    (folder) => folder.name === ".github" && folder.list().some(({ name }) => name === "classroom"),
  );

/**
 * Returns `top` itself, or the only package inside it, as in an archive of a folder. Returns undefined
 * if there is none.
 */
export function findPackage(top: Folder, given: string): Folder | undefined {
  if (outranksPackage(top)) return undefined;
  const packages = isPackage(top) ? [top] : foldersIn(top).filter(isPackage);
  if (packages.length <= 1) return packages[0];
  const names = packages.map(({ name }) => name).join(", ");
  throw new GraderError(`${given} holds several problem packages (${names}); give one of them`);
}
