// Where this copy of Goldleaf lies. A checkout, a package and an export share one layout.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
// biome-ignore lint/style/noRestrictedImports: The manifest is no folder of the source.
import manifest from "../../package.json" with { type: "json" };

export const version = manifest.version;

/** This code runs from tools/grader/dist. */
export const installRoot = resolve(__dirname, "../../..");

export const graderPath = __filename;

export const runnerPath = join(__dirname, "runner.cjs");

export const markingPagePath = join(__dirname, "marking-page.js");

export const schemaPath = join(__dirname, "assignment.schema.json");

export const templates = join(__dirname, "../templates");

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
