import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { GraderError, realPath } from "@goldleaf/base";

export const configName = "assignment.yaml";

export const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();

/** `given` is a folder, its assignment.yaml, or one of the names in `bundled`. */
export function locateAssignment(given: string, bundled: Map<string, string>): string {
  if (existsSync(join(given, configName))) return realPath(given);
  if (basename(given) === configName && existsSync(given)) return realPath(dirname(given));
  const found = bundled.get(given);
  if (found !== undefined) return found;
  if (isFolder(given)) {
    const near = readdirSync(given).find((name) => /^assignment\.ya?ml/i.test(name));
    const advice = near
      ? `rename ${near}`
      : "the assignment comes first, and `grade new DIR` starts one";
    throw new GraderError(`${given} has no ${configName}; ${advice}`);
  }
  const names = [...bundled.keys()].join(", ");
  throw new GraderError(`"${given}" is neither a folder nor a bundled assignment (${names})`);
}
