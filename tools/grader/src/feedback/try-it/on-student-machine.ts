// `Try it` commands for a student at their own machine. A command writes small files itself, and the
// feedback page offers larger ones as downloads.

import { posix } from "node:path";
import { digest, filesOf, MiB } from "@goldleaf/base";
import type { ProvidedFiles } from "#model";
import { joinWords, quote } from "./quoting.ts";
import { filesOfInput, type ReproduceTarget, type Steps } from "./target.ts";

const maxInlineBytes = 2000;
const maxDownloadBytes = 4 * MiB;

type Files = [string, Buffer][];

const sizeOf = (files: Files) => files.reduce((sum, [, bytes]) => sum + bytes.length, 0);

function makeFolders(files: Files): string[] {
  const folders = new Set(files.map(([name]) => posix.dirname(name)));
  folders.delete(".");
  return folders.size > 0 ? [`mkdir -p ${joinWords([...folders])}`] : [];
}

const writes = (files: Files) => [
  ...makeFolders(files),
  ...files.map(([name, bytes]) => `printf ${printfFormat(bytes)} > ${quote(name)}`),
];

/** A whole class gets the same files, so their script is made once. */
const scripts = new WeakMap<ProvidedFiles, Steps>();

export const onStudentMachine: ReproduceTarget = {
  enter: () => ({ steps: [], copied: "." }),

  input(input, isInCopy) {
    const dir = isInCopy ? "." : "failing";
    const files = filesOfInput(input).map(([name, bytes]): Files[0] => [
      posix.join(dir, name),
      bytes,
    ]);
    if (sizeOf(files) <= maxInlineBytes) return { dir, steps: writes(files) };
    if (sizeOf(files) > maxDownloadBytes) return undefined;
    const downloads = files.map(([path, bytes]) => {
      const name = posix.basename(path).replace(/[^\w.-]/g, "_");
      return {
        name: `${digest(bytes).slice(0, 8)}-${name}${name.includes(".") ? "" : ".txt"}`,
        bytes,
      };
    });
    const copies = files.map(
      ([path], index) => `cp ${downloads[index]?.name} ${quote(path.replace(/^-/, "./-"))}`,
    );
    return { dir, steps: [...makeFolders(files), ...copies], downloads };
  },

  provide(folder, isSecret) {
    const files = [...filesOf(folder.tree)];
    if (isSecret || sizeOf(files) > maxDownloadBytes / 4) return undefined;
    if (!scripts.has(folder)) {
      const programs = [...folder.tree].flatMap(([path, entry]) =>
        entry.kind === "file" && entry.executable ? `./${path}` : [],
      );
      const steps = [
        ...writes(files),
        ...(programs.length > 0 ? [`chmod +x ${joinWords(programs)}`] : []),
      ];
      const bytes = Buffer.from(
        `# Writes the course's files into this folder.\n${steps.join("\n")}\n`,
      );
      const name = `${digest(bytes).slice(0, 8)}-provided.sh`;
      const isShort = sizeOf(files) <= maxInlineBytes / 4;
      scripts.set(
        folder,
        isShort ? { steps } : { steps: [`sh ${name}`], downloads: [{ name, bytes }] },
      );
    }
    return scripts.get(folder);
  },
};

/** A format that makes printf write just these bytes, in any shell. */
function printfFormat(bytes: Buffer): string {
  const octal = (char: string) => `\\${char.charCodeAt(0).toString(8).padStart(3, "0")}`;
  const text = bytes.toString("latin1").replace(/^-|[^\n -~]|['\\%!]/g, octal);
  return `'${text.replaceAll("\n", "\\n")}'`;
}
