// The pane beside the code, with the marks above what failed. Each part scrolls by itself, so both stay in
// view.

import { cellSaver, keepMarks } from "./actions.ts";
import { anchorOf, focusLine } from "./code-focus.ts";
import { Entries } from "./entries.tsx";
import type { Open } from "./page-state.ts";
import type { Props } from "./parts.tsx";
import { Rubric } from "./rubric.tsx";
import { shownMarks } from "./shown-marks.ts";

export const Side = ({ page }: Props) => (
  <div id="side">
    <Marks page={page} />
    <Results page={page} />
  </div>
);

function Marks({ page }: Props) {
  const marks = shownMarks(page);
  const others = page.presence.elsewhere.filter(({ student }) => student === marks.id);
  function enterAgain() {
    for (const { column, value } of marks.reverted)
      cellSaver(page, column)(value, marks.cells[column] ?? "");
  }
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: A pane that scrolls must take the focus.
    <section id="marks" aria-label="Marks" tabIndex={0}>
      <p class="total">
        <span class="score">
          {marks.cells.excused?.toLowerCase() === "yes"
            ? "Excused"
            : `${marks.score ?? "–"}/${marks.maxScore}`}
        </span>
        <span class="muted">
          {[`${marks.automatic} automatic`, ...marks.adjustments].join("; ")}
        </span>
      </p>
      {others.length > 0 && (
        <p class="card warn">
          This student is also open in another tab, with{" "}
          {[...new Set(others.map(({ marker }) => marker))].join(" and ")}.
        </p>
      )}
      {marks.flags.length > 0 && (
        <div class="card warn" id="flags">
          {marks.flags.map((flag) => (
            <p key={flag}>{flag}</p>
          ))}
          <p class="buttons">
            <button type="button" class="button" onClick={() => keepMarks(page)}>
              Keep them as they are <kbd>y</kbd>
            </button>
            {marks.reverted.length > 0 && (
              <button type="button" class="button" onClick={enterAgain}>
                Enter it again
              </button>
            )}
          </p>
        </div>
      )}
      {page.view.groups.map((group) => (
        <Rubric key={group.name} page={page} group={group} />
      ))}
      <Entries page={page} />
    </section>
  );
}

function Results({ page }: Props) {
  const { work, marks, id } = page.open as Open;
  const hasFailures = page.view.students.some((row) => row.id === id && row.hasFailures);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: A pane that scrolls must take the focus.
    <section id="results" aria-labelledby="results-title" tabIndex={0}>
      <h2 id="results-title">{hasFailures ? "What failed" : "No check failed"}</h2>
      {marks.attention.length > 0 && (
        <div class="card warn">
          {marks.attention.map((text) => (
            <p key={text}>{text}</p>
          ))}
        </div>
      )}
      <div id="places">
        {work.places.map((place, at) => (
          <p key={anchorOf(place)}>
            <button type="button" class="link" onClick={() => focusLine(anchorOf(place))}>
              {place.file}
              {place.cell ? `, cell ${place.cell}, line ` : ":"}
              {place.line}
            </button>{" "}
            {place.label} {at === 0 && <kbd>e</kbd>}
          </p>
        ))}
      </div>
      <div id="findings" dangerouslySetInnerHTML={{ __html: marks.findings }} />
    </section>
  );
}
