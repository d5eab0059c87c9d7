import { readFileSync } from "node:fs";
import { join } from "node:path";
import { quote } from "shlex";
import { fileEntry, readTree } from "../base/tree.ts";
import { writeFolder } from "../export/write.ts";
import { schemaPath, templates } from "./install.ts";
import { say } from "./output.ts";

export async function run(_: AbortSignal, dir: string) {
  const tree = readTree(join(templates, "new"));
  tree.set("assignment.schema.json", fileEntry(readFileSync(schemaPath)));
  // Keeps Git on Windows from adding CRLF to the cases.
  tree.set(".gitattributes", fileEntry("* -text\n"));
  writeFolder(dir, tree);
  say(`Started an assignment in ${dir}. Next:
  1. Put your solution there, and name it in ${join(dir, "assignment.yaml")}.
  2. Replace ${join(dir, "cases/example")} with your input files.
  3. grade verify ${quote(dir)} --update`);
  return 0;
}
