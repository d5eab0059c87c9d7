import { posix } from "node:path";
import { decodeFile, filesOf, hasMark, type Tree } from "@goldleaf/base";
import { joinWords, quote } from "./quoting.ts";

const bare = (bytes: Buffer) => decodeFile(bytes).replaceAll("\r", "");

/**
 * The shell steps that turn a copy of the `given` files into the `graded` ones. `renamed` maps a file's old
 * path to its new one.
 */
export function repairSteps(
  given: Tree,
  graded: Tree,
  renamed = new Map<string, string>(),
): string[] {
  const originals = filesOf(given);
  const changes = [...filesOf(graded)].flatMap(([path, bytes]) => {
    if (originals.get(path) === bytes) return [];
    const isItsSource = ([other, old]: [string, Buffer]) =>
      renamed.get(other) === path || (old === bytes && !graded.has(other));
    const [from, before] =
      [...originals].find(isItsSource) ??
      [...originals].find(([other]) => other === path) ??
      [...originals].find(([, other]) => other === bytes) ??
      [...originals].find(([, other]) => bare(other) === bare(bytes)) ??
      [...originals].find(
        ([other]) => !graded.has(other) && posix.basename(other) === posix.basename(path),
      ) ??
      [];
    if (from === undefined || before === undefined) return [];
    const isUnmarked = hasMark(before) && !hasMark(bytes);
    const filters = [
      ...(isUnmarked ? [before[0] === 0xef ? "tail -c +4" : "iconv -f UTF-16 -t UTF-8"] : []),
      ...(decodeFile(before).includes("\r\n") && !bytes.includes("\r\n") ? ["tr -d '\\r'"] : []),
      ...lineEdits(bare(before), bare(bytes)),
    ];
    const folder = posix.dirname(path);
    const [source, target] = [from, path].map((name) => quote(`./${name}`));
    const mode = bytes.toString("latin1", 0, 2) === "#!" ? [`chmod +x ${target}`] : [];
    return [
      ...(folder === "." || from === path ? [] : [`mkdir -p ${quote(`./${folder}`)}`]),
      // On a disk that ignores letter case the two names may be one file, so a temporary file is used.
      `${[`cat ${source}`, ...filters].join(" | ")} > .new`,
      `mv .new ${target}`,
      ...mode,
    ];
  });
  // On a disk that ignores letter case, removing Main.py would remove the main.py that was made from it.
  const kept = new Set([...graded.keys()].map((path) => path.toLowerCase()));
  const leftOut = [...originals.keys()].filter((path) => !kept.has(path.toLowerCase()));
  const links = [...graded].flatMap(([path, entry]) =>
    entry.kind === "link"
      ? `mkdir -p ${quote(`./${posix.dirname(path)}`)} && ln -s ${joinWords([`./${entry.target}`, `./${path}`])}`
      : [],
  );
  return [
    ...changes,
    ...links,
    ...(leftOut.length > 0 ? [`rm ${joinWords(leftOut.map((path) => `./${path}`))}`] : []),
  ];
}

/** A repair that changes a file's text keeps the number of each line. */
function lineEdits(before: string, after: string): string[] {
  const old = before.split("\n");
  const edits = after
    .split("\n")
    .flatMap((line, at) =>
      line === old[at] ? [] : ["-e", `${at + 1}s/.*/${line.replace(/[\\/&]/g, "\\$&")}/`],
    );
  return edits.length > 0 ? [`sed ${joinWords(edits)}`] : [];
}
