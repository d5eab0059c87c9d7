// A student's file as the lines that staff see, and where a comment on one of them now belongs.

import { cut, decodeFile, MiB, printable } from "@goldleaf/base";
import { cellsOfNotebook } from "#languages";
import type { CommentPlace } from "#model";
import type { WrittenPlace } from "./marking-file.ts";
import type { StoredFile } from "./stored-class.ts";

/** A whole file, or one cell of a notebook. */
export interface Section {
  cell?: number;
  isProse?: boolean;
  lines: string[];
}

const maxCharacters = 256 * 1024;
const maxLines = 5000;
const maxLineLength = 2000;

/** The sections, or else why the file cannot be shown. */
export function sectionsOf(path: string, bytes: Buffer): Section[] | "large" | "binary" {
  // Most of a notebook's size is its outputs, which are no lines of it.
  const isNotebook = path.endsWith(".ipynb");
  if (bytes.length > (isNotebook ? 32 * MiB : 2 * maxCharacters))
    return bytes.subarray(0, 8000).includes(0) ? "binary" : "large";
  const text = decodeFile(bytes);
  if (text.includes("\0") || text.startsWith("%PDF-")) return "binary";
  const cells = isNotebook ? cellsOfNotebook(text) : [];
  const parts =
    cells.length > 0 ? cells.map((part, at) => ({ ...part, cell: at + 1 })) : [{ text }];
  if (parts.reduce((sum, part) => sum + part.text.length, 0) > maxCharacters) return "large";
  const sections = parts.map(({ text, ...rest }) => ({ ...rest, lines: linesOf(text) }));
  return sections.reduce((sum, { lines }) => sum + lines.length, 0) > maxLines ? "large" : sections;
}

const linesOf = (text: string) =>
  text
    .replace(/(\r\n|\r|\n)$/, "")
    .split(/\r\n|\r|\n/)
    .map((line) => printable(cut(line, maxLineLength)));

/**
 * Finds where a comment belongs now. If the file has changed, the comment moves only if its line and the
 * neighbouring lines appear there exactly once. Otherwise it keeps its old lines, and gets `isEarlier`.
 */
export function placeNow(
  { fileId, ...place }: WrittenPlace,
  files: StoredFile[],
  readBytes: (id: string) => Buffer,
): CommentPlace {
  const file = files.find(({ path }) => path === place.file);
  if (file?.id === fileId) return place;
  const sections = file && sectionsOf(file.path, readBytes(file.id));
  const { firstLine, lines: wanted } = place.excerpt;
  const [found, other] = (Array.isArray(sections) ? sections : []).flatMap(({ cell, lines }) =>
    lines.flatMap((_, at) =>
      wanted.every((line, offset) => lines[at + offset] === line) ? { cell, first: at + 1 } : [],
    ),
  );
  if (found === undefined || other !== undefined) return { ...place, isEarlier: true };
  return {
    file: place.file,
    cell: found.cell,
    line: found.first + place.line - firstLine,
    excerpt: { firstLine: found.first, lines: wanted },
  };
}
