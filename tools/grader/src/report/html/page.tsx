import { cut, printableLine } from "@goldleaf/base";
import type { ComponentChildren } from "preact";
import { renderToString } from "preact-render-to-string";
import type { Score } from "#model";
import media from "./media.css";
import style from "./style.css";

export const pageStyle = style + media;

/** A name or a message. Preact escapes the markup; this spells out what is invisible. */
export const safe = (text: string): string => cut(printableLine(text), 400);

export const toneOf = ({ score, maxScore }: Score): string =>
  score === null ? "warn" : score >= maxScore ? "good" : score === 0 ? "bad" : "warn";

export function Bar({ part, tone }: { part: number; tone: string }) {
  return (
    <span class={`bar ${tone}`}>
      <span style={{ width: `${Math.round(100 * part)}%` }} />
    </span>
  );
}

/** A whole page that loads nothing from anywhere. */
export function page(title: string, body: ComponentChildren, script?: string): string {
  const policy = `default-src 'none'; style-src 'unsafe-inline'${script ? "; script-src 'unsafe-inline'" : ""}`;
  const head = renderToString(
    <>
      <meta charset="utf-8" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <meta http-equiv="Content-Security-Policy" content={policy} />
      <title>{safe(title)}</title>
    </>,
  );
  const main = renderToString(<main>{body}</main>);
  const code = script ? `<script>${script}</script>` : "";
  return `<!doctype html>\n<html lang="en"><head>${head}<style>${pageStyle}</style></head><body>${main}${code}</body></html>\n`;
}
