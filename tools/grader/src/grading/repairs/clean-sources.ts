// Undoes what an editor on Windows did to a source file, where a tool cannot read the result.

import { cut, decodeFile, groupBy, hasMark, type Tree } from "@goldleaf/base";
import { commandsOf, ownFiles } from "#intake";
import { languageOf, quirksToRemove } from "#languages";
import type { Assignment } from "#model";
import type { Form } from "./form.ts";

const wording = {
  "utf-16": (files: string) => `Converted ${files} from UTF-16 to UTF-8`,
  "utf-8-mark": (files: string) => `Removed the byte-order mark from ${files}`,
  crlf: (files: string) => `Changed the Windows line ends (CRLF) of ${files} to LF`,
};

type Change = keyof typeof wording;

/** Data files are left as they are. */
export function cleanSources(given: Tree, assignment: Assignment): Form {
  const commands = commandsOf(assignment);
  const tree = new Map(given);
  const made: { path: string; change: Change }[] = [];
  for (const [path, original] of ownFiles(given, assignment)) {
    const { bytes, changes } = clean(path, original, commands);
    if (changes.length === 0) continue;
    const entry = given.get(path);
    const wasExecutable = entry?.kind === "file" && entry.executable;
    const executable = wasExecutable || bytes.toString("latin1", 0, 2) === "#!";
    tree.set(path, { kind: "file", bytes, executable });
    made.push(...changes.map((change) => ({ path, change })));
  }
  const notes = [...groupBy(made, ({ change }) => change)].map(([change, files]) => ({
    text: wording[change](cut(files.map(({ path }) => path).join(", "), 200)),
  }));
  return { tree, notes };
}

function clean(path: string, original: Buffer, commands: string) {
  const quirks = quirksToRemove({ path, start: decodeFile(original.subarray(0, 64)), commands });
  const changes: Change[] = [];
  let bytes = original;
  if (hasMark(bytes) && bytes[0] !== 0xef && (quirks.length > 0 || languageOf(path))) {
    bytes = Buffer.from(decodeFile(bytes));
    changes.push("utf-16");
  } else if (hasMark(bytes) && quirks.includes("utf-8-mark")) {
    bytes = bytes.subarray(3);
    changes.push("utf-8-mark");
  }
  if (quirks.includes("crlf") && bytes.includes("\r\n")) {
    bytes = Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
    changes.push("crlf");
  }
  // Text never contains a NUL byte. A file that does, such as a script with an archive at its end, is
  // left unchanged.
  return changes.length > 0 && bytes.includes(0)
    ? { bytes: original, changes: [] }
    : { bytes, changes };
}
