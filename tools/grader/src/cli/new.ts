import { readFileSync } from "node:fs";
import { join } from "node:path";
import { quote } from "shlex";
import { fileEntry, readTree } from "../base/tree.ts";
import { writeFolder } from "../export/write.ts";
import type { Tree } from "../model/files.ts";
import { describeImport } from "../starting/describe-import.ts";
import { importPackage } from "../starting/import.ts";
import { languages, type StartingLanguage } from "../starting/languages.ts";
import { readPackage } from "../starting/read-package.ts";
import { starterIn } from "../starting/starter.ts";
import { schemaPath, templates } from "./install.ts";
import { withMachine } from "./machine.ts";
import { say } from "./output.ts";

export async function run(
  signal: AbortSignal,
  dir: string,
  flags: { language?: string; from?: string },
) {
  const language = languages.find(({ name }) => name === flags.language);
  if (flags.from !== undefined) await startFromPackage(signal, dir, flags.from, language);
  else if (language) startIn(dir, language);
  else startPlain(dir);
  return 0;
}

function startPlain(dir: string): void {
  writeAssignment(dir, readTree(join(templates, "new")));
  say(`Started an assignment in ${dir}. Next:
  1. Put your solution there, and name it in ${join(dir, "assignment.yaml")}.
  2. Replace ${join(dir, "cases/example")} with your input files.
  3. grade verify ${quote(dir)} --update`);
}

function startIn(dir: string, language: StartingLanguage): void {
  writeAssignment(dir, starterIn(language, templates));
  say(`Started a ${language.title} assignment in ${dir}. It works as it is. To make it yours:
  1. Put your solution in ${join(dir, "examples/correct", language.mainFile)}.
  2. Replace the folders in ${join(dir, "cases")} and ${join(dir, "hidden-cases")} with your input files.
  3. grade verify ${quote(dir)} --update
  4. Replace the patch in ${join(dir, "examples")} with wrong solutions, and run: grade audit ${quote(dir)}`);
}

async function startFromPackage(
  signal: AbortSignal,
  dir: string,
  from: string,
  language?: StartingLanguage,
) {
  // With no files this only refuses a folder that is in use, before any validator is built.
  writeFolder(dir, new Map());
  const source = await readPackage(from);
  const imported = await withMachine(signal, {}, ({ trusted }) =>
    importPackage(source, { language, templates, sandbox: trusted }),
  );
  writeAssignment(dir, imported.tree);
  const next = imported.solution
    ? `grade verify ${quote(dir)}`
    : `grade check ${quote(dir)} your-solution/`;
  say(`Imported ${source.place} into ${dir}.${describeImport(imported)}\n\nNext: ${next}`);
}

function writeAssignment(dir: string, tree: Tree): void {
  tree.set("assignment.schema.json", fileEntry(readFileSync(schemaPath)));
  // Keeps Git on Windows from adding CRLF to the cases.
  tree.set(".gitattributes", fileEntry("* -text\n"));
  writeFolder(dir, tree);
}
