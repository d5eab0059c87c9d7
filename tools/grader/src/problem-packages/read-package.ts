// Finds a problem package in a folder or an archive.
import { GraderError } from "@goldleaf/base";
import type { Folder, ReadWhole } from "#intake";
import { ProblemPackage } from "./package.ts";

const foldersIn = (folder: Folder) => folder.list().filter((item) => item.kind === "folder");

/** Every key of problem.yaml is optional in the older format, and so is the file in DOMjudge. */
const isPackage = (folder: Folder): boolean =>
  folder.list().some(({ name }) => name === "problem.yaml" || name === "domjudge-problem.ini") ||
  foldersIn(folder).some(
    (data) => data.name === "data" && data.list().some(({ name }) => name === "secret"),
  );

/** `top` itself, or the only package in it, as an archive of a folder has it. Undefined if there is none. */
export async function readPackage(
  top: Folder,
  read: ReadWhole,
  given: string,
): Promise<ProblemPackage | undefined> {
  const packages = isPackage(top) ? [top] : foldersIn(top).filter(isPackage);
  const [first, second] = packages;
  if (first === undefined) return undefined;
  if (second) {
    const names = packages.map(({ name }) => name).join(", ");
    throw new GraderError(`${given} holds several problem packages (${names}); give one of them`);
  }
  const { place, tree, links } = await read(first, first === top ? "" : first.name);
  return new ProblemPackage(place, tree, links);
}
