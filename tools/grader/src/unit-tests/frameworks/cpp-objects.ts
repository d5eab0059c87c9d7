// The instructor's sources take the longest to compile, so each is compiled in a folder that holds only
// what it includes. Students whose headers are the same then share its object.

import { type Files, fileEntry, filesOf, type TreeEntry } from "@goldleaf/base";
import { quote } from "shlex";
import { shellDefinitions } from "./cpp-options.ts";
import { type BuildRules, includedBy, mainMacroLine, type Source } from "./cpp-sources.ts";
import type { Project } from "./framework.ts";

export interface Compiled {
  path: string;
  /** The source and all that it may include. */
  inputs: Files;
  object?: TreeEntry;
  /** What `nm -C` says of the object. */
  symbols: string;
  /** What the compiler said, if it made no object. */
  failure?: string;
}

/** Compiles the provided file of this path, or else a source of Goldleaf's own. */
export async function compileShared(
  source: string | Source,
  project: Project,
  rules: BuildRules,
): Promise<Compiled> {
  const files = filesOf(project.tree);
  const path = typeof source === "string" ? source : source.path;
  const asksForMain = mainMacroLine(rules);
  if (typeof source !== "string") files.set(path, Buffer.from(source.code));
  else if (asksForMain) {
    const code = files.get(path)?.toString("latin1") ?? "";
    files.set(path, Buffer.from(code.replace(asksForMain, ""), "latin1"));
  }
  const inputs = includedBy(path, files);
  const { made, failure } = await project.buildOnce(
    new Map([...inputs].map(([name, bytes]) => [name, fileEntry(bytes)])),
    `${shellDefinitions(project, rules)}\ncompile ${quote(path)} .object && nm -C .object > .symbols`,
  );
  if (failure !== undefined) return { path, inputs, symbols: "", failure };
  return { path, inputs, object: made.get(".object"), symbols: `${filesOf(made).get(".symbols")}` };
}
