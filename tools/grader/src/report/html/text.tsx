// Text on a page. Whoever wrote it, none of it becomes markup.

import { printable, splitLines } from "@goldleaf/base";
import { codeSpans } from "./code-spans.tsx";
import { safe } from "./page.tsx";

/** A box with more lines than this scrolls on a screen. */
const maxLines = 28;

/** A sentence, with what is in backticks as code. Quoted output keeps its own backticks. */
export const Sentence = ({ text }: { text: string }) => <>{withCode(safe(text))}</>;

/** What staff wrote, whole, with its line breaks and its `code`. */
export const Prose = ({ text, kind = "prose" }: { text?: string; kind?: "prose" | "hint" }) =>
  text ? <p class={kind}>{codeSpans(printable(text.replaceAll("\r\n", "\n").trim()))}</p> : null;

export const Hint = ({ text }: { text?: string }) => <Prose text={text} kind="hint" />;

const withCode = (text: string) =>
  text
    .split(/("[^"]*"|`[^`]+`)/)
    .map((part, index) =>
      index % 2 === 1 && part.startsWith("`") ? <code key={index}>{part.slice(1, -1)}</code> : part,
    );

interface BlockProps {
  title: string;
  text?: string;
  /** What to say if there is no text. Without it, there is then no box. */
  ifEmpty?: string;
  /** It may be a drawing, which wrapped lines would spoil. */
  isDrawing?: boolean;
}

export function Block({ title, text = "", ifEmpty, isDrawing }: BlockProps) {
  const isBlank = /^[ \t\r\n]*$/.test(text);
  if (isBlank && ifEmpty === undefined) return null;
  const scrolls = isDrawing || splitLines(text).length > maxLines;
  return (
    <figure>
      <figcaption>
        {safe(title)}
        {isBlank && text !== "" && " (only white space)"}
      </figcaption>
      {text === "" ? (
        <p class="empty">{ifEmpty}</p>
      ) : (
        <pre class={isDrawing ? "drawing" : undefined} tabIndex={scrolls ? 0 : undefined}>
          {/* A browser drops a newline that comes straight after the opening tag of a pre. */}
          <code>{printable(isBlank ? markWhiteSpace(text) : text)}</code>
        </pre>
      )}
    </figure>
  );
}

const markWhiteSpace = (text: string) =>
  text.replaceAll(" ", "·").replaceAll("\t", "→").replaceAll("\n", "⏎\n");
