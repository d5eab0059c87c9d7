// Makes cases of pairs of files, such as 1.in and 1.out, or input/1.txt and output/1.txt.

import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import {
  cut,
  fileEntry,
  groupBy,
  hasMark,
  type Tree,
  type TreeEntry,
  textOf,
} from "@goldleaf/base";
import { split } from "shlex";
import { stringify } from "yaml";
import { isHiddenPath } from "#disclosure";
import { languageOf } from "#languages";
import { freshName, isDocument } from "./names.ts";
import type { Plan } from "./plan.ts";

const roles = {
  "expected/stderr": "stderr|err",
  "expected/stdout": "expected|outputs?|stdout|out|answers?|ans|exp|results?|sol|golden",
  args: "args|argv",
  stdin: "inputs?|stdin|in",
};
type Role = keyof typeof roles;

const wordOf = (words: string) => new RegExp(`(?<![a-z])(${words})(?![a-z])`, "gi");

/**
 * Decides a file's role by its extension, then by its name, and then by its nearest folder. So
 * `fan-out.in` is an input.
 */
function roleOf(path: string): Role | undefined {
  const { dir, name, ext } = posix.parse(path);
  const roleIn = (text: string) =>
    (Object.keys(roles) as Role[]).find((role) => wordOf(roles[role]).test(text));
  return [ext, name, ...dir.split("/").reverse()].map(roleIn).find(Boolean);
}

/** Removes the words for a file's role from its path. The result is the same for all files of one case. */
function subjectOf(path: string): string {
  const { dir, name, ext } = posix.parse(path);
  const plain = (text: string) =>
    text.replace(wordOf(Object.values(roles).join("|")), "").replace(/^[ ._-]+|[ ._-]+$/g, "");
  // If the extension gives the role, the whole name belongs to the case.
  const stem = roleOf(`x${ext}`) ? name : plain(name.replace(/([a-z])([A-Z])/g, "$1_$2"));
  return [...dir.split("/").map(plain), stem].filter(Boolean).join("/");
}

/** `inputName` is the file that the program is given, if it does not read stdin. */
export function pairedCases(
  tree: Tree,
  inputName?: string,
): Pick<Plan, "groups" | "files" | "notCarried"> & { taken: string[] } {
  const isExecutable = (path: string) => /^(.ELF|MZ)/.test(textOf(tree, path).slice(0, 4));
  const candidates = [...tree.keys()].filter(
    (path) => !languageOf(path) && !isDocument(path) && !/(^|\/)\./.test(path),
  );
  const sets = [...groupBy(candidates, subjectOf)].map(([subject, paths]) => ({
    subject,
    paths,
    byRole: groupBy(paths, (path) => roleOf(path) ?? "stdin"),
  }));
  const isClear = ({ byRole }: (typeof sets)[0]) =>
    [...byRole.values()].every((paths) => paths.length === 1);
  const answered = sets.filter(
    (set) => isClear(set) && set.byRole.has("expected/stdout") && !set.paths.some(isExecutable),
  );
  // A lone answer is a case with no input, but only in a folder that is known to hold cases.
  const dirs = new Set(
    answered
      .filter(({ paths }) => paths.length > 1)
      .flatMap(({ paths }) => paths.map(posix.dirname)),
  );
  const cases = answered.filter(({ paths }) => dirs.has(posix.dirname(paths[0] as string)));
  const unpaired = sets
    .filter((set) => !cases.includes(set))
    .flatMap(({ paths }) => paths.filter((path) => dirs.has(posix.dirname(path)) && roleOf(path)));

  const files: Tree = new Map();
  const groups = [...groupBy(cases, ({ paths }) => paths.some(isHiddenPath))]
    .sort()
    .map(([hidden, some]) => {
      const [folder, names] = [hidden ? "hidden-cases" : "cases", new Set<string>()];
      const isOneFolder = new Set(some.map(({ subject }) => posix.dirname(subject))).size === 1;
      for (const { subject, byRole } of some) {
        const dir = `${folder}/${freshName(isOneFolder ? posix.basename(subject) : subject.replaceAll("/", "-"), names)}`;
        const [argsFile] = byRole.get("args") ?? [];
        const args = argsFile ? split(textOf(tree, argsFile)) : inputName && [inputName];
        if (args) files.set(`${dir}/case.yaml`, fileEntry(stringify({ args })));
        for (const [role, [path = ""]] of byRole)
          if (role !== "args")
            files.set(
              `${dir}/${role === "stdin" && !argsFile ? (inputName ?? role) : role}`,
              asSavedOnLinux(tree, path),
            );
      }
      return {
        keys: {
          name: hidden ? "hidden" : "output",
          points: some.length,
          cases: folder,
          ...(hidden && { hidden }),
        },
      };
    });
  const notCarried =
    unpaired.length > 0
      ? [
          `${cut(unpaired.join(", "), 300)}: these files could not be paired as inputs and answers. Put an input in DIR/cases/, and \`grade verify DIR --update\` writes its golden.`,
        ]
      : [];
  return { groups, files, notCarried, taken: cases.flatMap(({ paths }) => paths) };
}

/**
 * Removes an editor's CRLF and byte-order mark, which would otherwise reach the students' programs. A
 * file that is not text is unchanged.
 */
function asSavedOnLinux(tree: Tree, path: string): TreeEntry {
  const entry = tree.get(path) as TreeEntry & { bytes: Buffer };
  const isText = hasMark(entry.bytes)
    ? !/[\0\uFFFD]/.test(textOf(tree, path))
    : isUtf8(entry.bytes) && !entry.bytes.includes(0);
  return isText ? fileEntry(textOf(tree, path)) : entry;
}
