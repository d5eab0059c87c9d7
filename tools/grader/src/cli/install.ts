// Where this copy of Goldleaf lies. A checkout, a package and an export share one layout.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { inGraderFolder } from "#grader-folder";
// biome-ignore lint/style/noRestrictedImports: The manifest is no folder of the source.
import manifest from "../../package.json" with { type: "json" };

export const version = manifest.version;

export const installRoot = inGraderFolder("../..");

export const graderPath = inGraderFolder("dist/grader.cjs");

export const runnerPath = inGraderFolder("dist/runner.cjs");

export const markingPagePath = inGraderFolder("dist/marking-page.js");

export const schemaPath = inGraderFolder("dist/assignment.schema.json");

export const templates = inGraderFolder("templates");

/** The install's commands, by name. An assignment may use them as its reference. */
export function installedPrograms(): Map<string, string> {
  const { bin } = JSON.parse(readFileSync(join(installRoot, "package.json"), "utf8"));
  return new Map(
    Object.entries<string>(bin).map(([name, path]) => [name, join(installRoot, path)]),
  );
}

/** The assignments that came with the install, by name. */
export function bundledAssignments(): Map<string, string> {
  const dir = join(installRoot, "fixtures");
  const names = existsSync(dir) ? readdirSync(dir).sort() : [];
  const pairs = names.map((name) => [name, join(dir, name)] as const);
  return new Map(pairs.filter(([, path]) => existsSync(join(path, "assignment.yaml"))));
}
