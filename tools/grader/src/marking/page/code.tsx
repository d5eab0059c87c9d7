// The student's files, one under another, with the comments between their lines.

import { Fragment } from "preact";
import { useMemo } from "preact/hooks";
import type { CommentView, FileView, LineView } from "../views.ts";
import { shownMarks } from "./actions.ts";
import { anchorOf, moveFocus, startComment } from "./code-focus.ts";
import { Comments } from "./comments.tsx";
import type { Open } from "./desk.ts";
import { masker, type Props } from "./parts.tsx";

const steps: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 20, PageUp: -20 };

export function Code({ desk }: Props) {
  const { work } = desk.open as Open;
  const isShown = (path: string) => work.files.some((file) => file.path === path && file.sections);
  const byAnchor = new Map<string, CommentView[]>();
  for (const comment of shownMarks(desk).comments) {
    const { place } = comment;
    const anchor = place && !place.isEarlier && isShown(place.file) ? anchorOf(place) : "";
    byAnchor.set(anchor, [...(byAnchor.get(anchor) ?? []), comment]);
  }

  function onKeyDown(event: KeyboardEvent) {
    const { anchor } = (event.target as HTMLElement).dataset;
    const step = steps[event.key];
    if (anchor === undefined || (!step && event.key !== "Enter")) return;
    event.preventDefault();
    if (step) moveFocus(".line", step);
    else startComment(desk, anchor);
  }
  function onClick({ target }: MouseEvent) {
    const line = (target as HTMLElement).closest(".line-number")?.parentElement;
    if (line) startComment(desk, line.dataset.anchor ?? "");
  }

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: A pane that scrolls must take the focus.
    <section id="code" aria-label="The files" tabIndex={0} onKeyDown={onKeyDown} onClick={onClick}>
      <Comments desk={desk} anchor="" comments={byAnchor.get("") ?? []} />
      {work.files.length === 0 && (
        <p class="card">No file of this hand-in is stored. The results say why.</p>
      )}
      {work.files.map((file) => (
        <File key={file.path} desk={desk} file={file} byAnchor={byAnchor} />
      ))}
      {work.unlisted > 0 && <p class="muted">And {work.unlisted} more files.</p>}
    </section>
  );
}

function File({
  desk,
  file,
  byAnchor,
}: Props & { file: FileView; byAnchor: Map<string, CommentView[]> }) {
  const mask = masker(desk);
  const { places } = (desk.open as Open).work;
  // Preact skips an element that is the same as last time, which spares it thousands of lines on each key.
  const sections = useMemo(() => {
    const labels = new Map(places.map((place) => [anchorOf(place), place.label]));
    return file.sections?.map(({ cell, isProse, lines }) => ({
      cell,
      isProse,
      lines: lines.map((line, at) => {
        const anchor = anchorOf({ file: file.path, cell, line: at + 1 });
        const props = { anchor, line, number: at + 1, label: labels.get(anchor), mask, isProse };
        return { anchor, element: <Line key={anchor} {...props} /> };
      }),
    }));
  }, [file, desk.hidesNames]);

  return (
    <article class="file">
      <h2>
        {file.isFolded ? (
          <button type="button" class="file-name link" onClick={() => desk.unfold(file)}>
            Show {mask(file.path)}
          </button>
        ) : (
          <span class="file-name" tabIndex={-1}>
            {mask(file.path)}
          </span>
        )}{" "}
        {file.notice && <span class="muted">{file.notice}</span>}
      </h2>
      {sections?.map(({ cell, isProse, lines }) => (
        <Fragment key={cell}>
          {cell && (
            <h3>
              Cell {cell}
              {isProse && ", text"}
            </h3>
          )}
          {lines.flatMap(({ anchor, element }) =>
            byAnchor.has(anchor) || desk.draft?.anchor === anchor
              ? [
                  element,
                  <Comments
                    key={`on ${anchor}`}
                    desk={desk}
                    anchor={anchor}
                    comments={byAnchor.get(anchor) ?? []}
                  />,
                ]
              : element,
          )}
        </Fragment>
      ))}
    </article>
  );
}

interface LineProps {
  anchor: string;
  line: LineView;
  number: number;
  /** What the results say happened here. */
  label?: string;
  isProse?: boolean;
  mask(text: string): string;
}

/** Names are hidden in comments and prose only, since a student may be called Max. */
const Line = ({ anchor, line, number, label, isProse, mask }: LineProps) => (
  <div
    class={`line${line.isStarter ? " starter" : ""}${label ? " pointed" : ""}`}
    tabIndex={-1}
    data-anchor={anchor}
  >
    <span class="line-number" title="Comment on this line">
      {number}
    </span>
    <code>
      {line.tokens.map(([text, kind], at) => {
        const shown =
          kind === "comment" || kind === "string" || isProse || line.tokens.length === 1
            ? mask(text)
            : text;
        return kind ? (
          <span key={at} class={`is-${kind}`}>
            {shown}
          </span>
        ) : (
          shown
        );
      })}
    </code>
    {label && <small>{label}</small>}
  </div>
);
