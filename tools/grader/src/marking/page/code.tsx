// The student's files, one under another, with the comments between their lines.

import { Fragment } from "preact";
import { useMemo } from "preact/hooks";
import type { CommentView, FileView, LineView, OutputView } from "../views.ts";
import { anchorOf, makeCurrent, moveFocus, startComment } from "./code-focus.ts";
import { Comments } from "./comments.tsx";
import type { Open } from "./page-state.ts";
import type { Props } from "./parts.tsx";
import { shownMarks } from "./shown-marks.ts";

const steps: Record<string, number> = { ArrowDown: 1, ArrowUp: -1, PageDown: 20, PageUp: -20 };

export function Code({ page }: Props) {
  const { work, id } = page.open as Open;
  const isShown = (path: string) => work.files.some((file) => file.path === path && file.sections);
  const byAnchor = new Map<string, CommentView[]>();
  for (const comment of shownMarks(page).comments) {
    const { place } = comment;
    const anchor = place && !place.isEarlier && isShown(place.file) ? anchorOf(place) : "";
    byAnchor.set(anchor, [...(byAnchor.get(anchor) ?? []), comment]);
  }
  for (const { anchor } of [page.draft ?? [], page.putAside.get(id) ?? []].flat())
    byAnchor.set(anchor, byAnchor.get(anchor) ?? []);

  function onKeyDown(event: KeyboardEvent) {
    const { anchor } = (event.target as HTMLElement).dataset;
    const step = steps[event.key];
    if (anchor === undefined || (!step && event.key !== "Enter")) return;
    event.preventDefault();
    if (step) moveFocus(".line", step);
    else startComment(page, anchor);
  }
  function onFocusIn({ target }: FocusEvent) {
    if ((target as HTMLElement).matches(".line")) makeCurrent(target as HTMLElement);
  }
  function onClick({ target }: MouseEvent) {
    const line = (target as HTMLElement).closest(".line-number")?.parentElement;
    if (line) startComment(page, line.dataset.anchor ?? "");
  }

  return (
    <section
      id="code"
      aria-label="The files"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: A pane that scrolls must take the focus.
      tabIndex={0}
      onKeyDown={onKeyDown}
      onClick={onClick}
      onFocusIn={onFocusIn}
    >
      <Comments page={page} anchor="" comments={byAnchor.get("") ?? []} />
      {work.files.length === 0 && (
        <p class="card">No file of this submission is stored. The results say why.</p>
      )}
      {work.files.map((file) => (
        <File key={file.path} page={page} file={file} byAnchor={byAnchor} />
      ))}
      {work.unlisted > 0 && <p class="muted">And {work.unlisted} more files.</p>}
      <p>
        <button type="button" class="link" onClick={() => startComment(page, "")}>
          Comment on the whole work
        </button>
      </p>
    </section>
  );
}

function File({
  page,
  file,
  byAnchor,
}: Props & { file: FileView; byAnchor: Map<string, CommentView[]> }) {
  const { places } = (page.open as Open).work;
  // Preact skips an element that is the same as last time, which spares it thousands of lines on each key.
  const sections = useMemo(() => {
    const labels = new Map(places.map((place) => [anchorOf(place), place.label]));
    return file.sections?.map(({ lines, ...section }) => ({
      ...section,
      lines: lines.map((line, at) => {
        const anchor = anchorOf({ file: file.path, cell: section.cell, line: at + 1 });
        const props = { anchor, line, number: at + 1, label: labels.get(anchor) };
        return { anchor, element: <Line key={anchor} {...props} /> };
      }),
    }));
  }, [file]);

  return (
    <article class="file">
      <h2>
        {file.isFolded ? (
          <button type="button" class="file-name link" onClick={() => page.unfold(file)}>
            Show {file.path}
          </button>
        ) : (
          <span class="file-name" tabIndex={-1}>
            {file.path}
          </span>
        )}{" "}
        {file.notice && <span class="muted">{file.notice}</span>}
      </h2>
      {sections?.map(({ cell, isProse, lines, outputs }) => (
        <Fragment key={cell}>
          {cell && (
            <h3>
              Cell {cell}
              {isProse && ", text"}
            </h3>
          )}
          {lines.flatMap(({ anchor, element }) =>
            byAnchor.has(anchor)
              ? [
                  element,
                  <Comments
                    key={`on ${anchor}`}
                    page={page}
                    anchor={anchor}
                    comments={byAnchor.get(anchor) ?? []}
                  />,
                ]
              : element,
          )}
          {outputs?.length ? <Outputs cell={cell} outputs={outputs} /> : null}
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
}

const Line = ({ anchor, line, number, label }: LineProps) => (
  <div
    class={`line${line.isStarter ? " starter" : ""}${label ? " pointed" : ""}`}
    tabIndex={-1}
    data-anchor={anchor}
  >
    <span class="line-number" title="Comment on this line">
      {number}
    </span>
    <code>
      {line.tokens.map(([text, kind], at) =>
        kind ? (
          <span key={at} class={`is-${kind}`}>
            {text}
          </span>
        ) : (
          text
        ),
      )}
    </code>
    {label && <small>{label}</small>}
  </div>
);

const Outputs = ({ cell, outputs }: { cell?: number; outputs: OutputView[] }) => (
  <figure class="saved-outputs">
    <figcaption>Output, as the student saved it</figcaption>
    {outputs.map(({ text, picture }, at) =>
      picture ? (
        <img key={at} src={picture} alt={`What cell ${cell} drew`} />
      ) : (
        <pre key={at}>{text}</pre>
      ),
    )}
  </figure>
);
