import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileEntry, readTree, type Tree, writeFolder } from "@goldleaf/base";
import { quote } from "shlex";
import { type OfferedLanguage, offeredLanguages } from "#languages";
import { starterIn } from "#new";
import { describeImport, importPackage, readPackage } from "#problem-packages";
import { schemaPath, templates } from "./install.ts";
import { type Invocation, withMachine } from "./invocation.ts";
import { printLine } from "./output.ts";

export async function run(
  invocation: Invocation,
  dir: string,
  flags: { language?: string; from?: string },
) {
  const language = offeredLanguages.find(({ name }) => name === flags.language);
  if (flags.from !== undefined) await startFromPackage(invocation, dir, flags.from, language);
  else if (language) startIn(dir, language);
  else startPlain(dir);
  return 0;
}

function startPlain(dir: string): void {
  writeAssignment(dir, readTree(join(templates, "new")));
  printLine(`Started an assignment in ${dir}. Next:
  1. Put your solution there, and name it in ${join(dir, "assignment.yaml")}.
  2. Replace ${join(dir, "cases/example")} with your input files.
  3. grade verify ${quote(dir)} --update`);
}

function startIn(dir: string, language: OfferedLanguage): void {
  writeAssignment(dir, starterIn(language, templates));
  printLine(`Started a ${language.title} assignment in ${dir}. It works as it is. To make it yours:
  1. Put your solution in ${join(dir, "examples/correct", language.mainFile)}.
  2. Replace the folders in ${join(dir, "cases")} and ${join(dir, "hidden-cases")} with your input files.
  3. grade verify ${quote(dir)} --update
  4. Replace the patch in ${join(dir, "examples")} with wrong solutions, and run: grade audit ${quote(dir)}`);
}

async function startFromPackage(
  invocation: Invocation,
  dir: string,
  from: string,
  language?: OfferedLanguage,
) {
  // With no files this only refuses a folder that is in use, before any validator is built.
  writeFolder(dir, new Map());
  const source = await readPackage(from);
  const imported = await withMachine(invocation, {}, ({ trusted }) =>
    importPackage(source, { language, templates, sandbox: trusted }),
  );
  writeAssignment(dir, imported.tree);
  const next = imported.solution
    ? `grade verify ${quote(dir)}`
    : `grade check ${quote(dir)} your-solution/`;
  printLine(`Imported ${source.place} into ${dir}.${describeImport(imported)}\n\nNext: ${next}`);
}

function writeAssignment(dir: string, tree: Tree): void {
  tree.set("assignment.schema.json", fileEntry(readFileSync(schemaPath)));
  // Keeps Git on Windows from adding CRLF to the cases.
  tree.set(".gitattributes", fileEntry("* -text\n"));
  writeFolder(dir, tree);
}
