// What goes into a gradebook's column of comments, which is shown as HTML.

import { cut } from "@goldleaf/base";
import pc from "picocolors";
import type { Result } from "#model";
import { remarkLines, resultLines, studentView } from "#report";

/** Goldleaf's part of a comment stands between two marks. What a teacher wrote around it is kept. */
const ourPart = / ?\[Goldleaf\].*?\[\/Goldleaf\]/gs;
/** A spreadsheet's cell holds 32,767 characters, and escapes make the text longer. */
const maxCharacters = 4000;

/** Only ASCII is left, so it suits a file in any encoding. */
const asHtml = (text: string) =>
  text.replace(/[^\n -~]|[<>&[]/gu, (char) => `&#${char.codePointAt(0)};`).replaceAll("\n", "<br>");

export const hasOurComment = (cell: string): boolean => cell.search(ourPart) !== -1;

/**
 * With `isWhole`, the comment is all of the feedback. Otherwise it has only the adjustments and staff's
 * comment.
 */
export function commentFor(result: Result, present: string, release: boolean, isWhole: boolean) {
  const view = studentView(result, release);
  const lines = isWhole ? resultLines(view, pc.createColors(false)) : remarkLines(view);
  const text = asHtml(cut(lines.join("\n"), maxCharacters));
  const ours = text && `[Goldleaf] ${isWhole ? `<pre>${text}</pre>` : text} [/Goldleaf]`;
  return [present.replace(ourPart, "").trim(), ours].filter(Boolean).join(" ");
}
