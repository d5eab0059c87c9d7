import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileEntry, GraderError, type Tree, writeFolder } from "@goldleaf/base";
import { quote } from "shlex";
import { type CourseFlags, readCourse } from "#importing";
import { withWholeFolder } from "#intake";
import { languageNames, type OfferedLanguage, offeredLanguages } from "#languages";
import { sampleIn } from "#new";
import { importCourse, passesAll } from "#workflows";
import { describeCourseImport } from "./describe-import.ts";
import { describeProof } from "./describe-proof.ts";
import { schemaPath, templates } from "./install.ts";
import { type Invocation, withMachine } from "./invocation.ts";
import { printLine } from "./output.ts";

export async function run(
  invocation: Invocation,
  dir: string,
  flags: Partial<CourseFlags> & { toolchain?: string[]; try?: string },
) {
  if (flags.from !== undefined) return startFrom(invocation, dir, { ...flags, from: flags.from });
  if (flags.solution ?? flags.starter ?? flags.try)
    throw new GraderError("--solution, --starter and --try go with --from, which names the tests");
  const language = offeredLanguages.find(({ name }) => name === (flags.language ?? "node"));
  startIn(dir, language as OfferedLanguage);
  if (flags.language === undefined)
    printLine(`
There are two other starts, each into a new folder:
  grade new NAME --from FOLDER      takes the code and the tests that you have
  grade new NAME --language python  is a sample in ${languageNames.join(", ")}`);
  return 0;
}

/**
 * The exit status is 1 if the assignment was made, but its solution loses a point or one of the import's
 * own checks fails.
 */
async function startFrom(
  invocation: Invocation,
  dir: string,
  flags: CourseFlags & { toolchain?: string[]; try?: string },
) {
  // Writing no files only checks that the folder is not in use, before any work is done.
  writeFolder(dir, new Map());
  if (flags.try !== undefined && !existsSync(flags.try))
    throw new GraderError(`--try ${flags.try}: no such folder or file`);
  const course = await withWholeFolder(flags.from, (top, read) => readCourse(top, read, flags));
  const imported = await withMachine(
    invocation,
    { cache: true, toolchain: flags.toolchain, mayInstall: false },
    (machine) => importCourse(course, { dir, earlier: flags.try }, machine),
  );
  writeAssignment(dir, imported.tree);
  const findings = describeProof(imported);
  printLine(describeCourseImport(imported, findings, course, dir));
  return findings.isFaulty ||
    imported.trouble ||
    (imported.solution && !passesAll(imported.solution))
    ? 1
    : 0;
}

function startIn(dir: string, language: OfferedLanguage): void {
  writeAssignment(dir, sampleIn(language, templates));
  printLine(`Started a ${language.title} assignment in ${dir}. It works as it is. To make it yours:
  1. Put your solution in ${join(dir, "examples/correct", language.mainFile)}.
  2. Replace the folders in ${join(dir, "cases")} and ${join(dir, "hidden-cases")} with your input files.
  3. grade verify ${quote(dir)} --update
  4. Put wrong solutions into ${join(dir, "examples")}, a folder each, and run: grade audit ${quote(dir)}`);
}

function writeAssignment(dir: string, tree: Tree): void {
  tree.set("assignment.schema.json", fileEntry(readFileSync(schemaPath)));
  // Keeps Git on Windows from adding CRLF to the cases.
  tree.set(".gitattributes", fileEntry("* -text\n"));
  writeFolder(dir, tree);
}
