// Text on a page. Whoever wrote it, none of it becomes markup.

import { printable, splitLines } from "@goldleaf/base";
import { useContext } from "preact/hooks";
import { codeSpans } from "./code-spans.tsx";
import { safe } from "./page.tsx";
import { IsForStaff, useWording } from "./reader.ts";

/** A box with more lines or columns than this may scroll on a phone, so it must accept the focus. */
const [maxLines, maxColumns] = [28, 12];

/** A sentence, with what is in backticks as code. Quoted output keeps its own backticks. */
export const Sentence = ({ text }: { text: string }) => (
  <span class="sentence">{withCode(useWording()(safe(text)))}</span>
);

/** What staff wrote, whole, with its line breaks and its `code`. */
export const Prose = ({ text, kind = "prose" }: { text?: string; kind?: "prose" | "hint" }) =>
  text ? <p class={kind}>{codeSpans(printable(text.replaceAll("\r\n", "\n").trim()))}</p> : null;

export const Hint = ({ text }: { text?: string }) =>
  useContext(IsForStaff) ? null : <Prose text={text} kind="hint" />;

export const Advice = ({ text }: { text?: string }) =>
  !useContext(IsForStaff) && text ? (
    <p class="advice">
      <strong>What to try:</strong> {codeSpans(text)}
    </p>
  ) : null;

const withCode = (text: string) =>
  text
    .split(/("[^"]*"|`[^`]+`)/)
    .map((part, index) =>
      index % 2 === 1 && part.startsWith("`") ? (
        <code key={index}>{part.slice(1, -1)}</code>
      ) : (
        withBreaks(part)
      ),
    );

/** A name that is wider than a phone, such as a Java exception's, may break between its words. */
const withBreaks = (text: string) =>
  text
    .split(/([\w.]{28,})/)
    .map((part, index) =>
      index % 2 === 0
        ? part
        : part.split(/(?<=[a-z.])(?=[A-Z])/).flatMap((word, at) => [at > 0 && <wbr />, word]),
    );

interface BlockProps {
  title: string;
  text?: string;
  /** What to say if there is no text. Without it, there is then no box. */
  ifEmpty?: string;
  /** Its lines are sentences, which a phone should wrap. */
  wraps?: boolean;
}

export function Block({ title, text = "", ifEmpty, wraps }: BlockProps) {
  const worded = useWording();
  const isBlank = /^[ \t\r\n]*$/.test(text);
  if (isBlank && ifEmpty === undefined) return null;
  const lines = splitLines(text);
  const scrolls =
    !wraps && (lines.length > maxLines || lines.some(({ length }) => length > maxColumns));
  return (
    <figure>
      <figcaption>
        {worded(safe(title))}
        {isBlank && text !== "" && " (only white space)"}
      </figcaption>
      {text === "" ? (
        <p class="empty">{ifEmpty}</p>
      ) : (
        <pre tabIndex={scrolls ? 0 : undefined}>
          {/* A browser drops a newline that comes straight after the opening tag of a pre. */}
          <code>{printable(isBlank ? markWhiteSpace(text) : text)}</code>
        </pre>
      )}
    </figure>
  );
}

const markWhiteSpace = (text: string) =>
  text.replaceAll(" ", "·").replaceAll("\t", "→").replaceAll("\n", "⏎\n");
