// Beside the code: what needs a look, the marks, and all of the results.

import { useMemo } from "preact/hooks";
import { cellSaver, keepMarks, shownMarks } from "./actions.ts";
import { anchorOf, focusLine } from "./code-focus.ts";
import type { Open } from "./desk.ts";
import { Entries } from "./entries.tsx";
import { masker, type Props } from "./parts.tsx";
import { Rubric } from "./rubric.tsx";

export function Side({ desk }: Props) {
  const { work, id } = desk.open as Open;
  const marks = shownMarks(desk);
  const mask = masker(desk);
  const findings = useMemo(
    () => withMaskedText(marks.findings, mask),
    [marks.findings, desk.hidesNames],
  );
  function enterAgain() {
    for (const { column, value } of marks.reverted)
      cellSaver(desk, column)(value, marks.cells[column] ?? "");
  }
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: A pane that scrolls must take the focus.
    <section id="side" aria-label="Marks and results" tabIndex={0}>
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
      {desk.openElsewhere.includes(id) && (
        <p class="warn">Somebody else has this student open too.</p>
      )}
      {marks.flags.length > 0 && (
        <div class="card warn" id="flags">
          {marks.flags.map((flag) => (
            <p key={flag}>{flag}</p>
          ))}
          <button type="button" class="button" onClick={() => keepMarks(desk)}>
            Keep them as they are <kbd>y</kbd>
          </button>{" "}
          {marks.reverted.length > 0 && (
            <button type="button" class="button" onClick={enterAgain}>
              Enter it again
            </button>
          )}
        </div>
      )}
      {marks.attention.length > 0 && (
        <div class="card warn">
          {marks.attention.map((text) => (
            <p key={text}>{mask(text)}</p>
          ))}
        </div>
      )}
      {desk.view.groups.map((group) => (
        <Rubric key={group.name} desk={desk} group={group} />
      ))}
      <Entries desk={desk} />
      {work.places.length > 0 && (
        <div class="card" id="places">
          <h2>
            Where the results point <kbd>e</kbd>
          </h2>
          {work.places.map((place) => (
            <p key={anchorOf(place)}>
              <button type="button" class="link" onClick={() => focusLine(anchorOf(place))}>
                {mask(place.file)}
                {place.cell ? `, cell ${place.cell}, line ` : ":"}
                {place.line}
              </button>{" "}
              {place.label}
            </p>
          ))}
        </div>
      )}
      <div id="findings" dangerouslySetInnerHTML={{ __html: findings }} />
    </section>
  );
}

function withMaskedText(html: string, mask: (text: string) => string): string {
  const template = document.createElement("template");
  template.innerHTML = html;
  const texts = document.createTreeWalker(template.content, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) texts.currentNode.nodeValue = mask(texts.currentNode.nodeValue ?? "");
  return template.innerHTML;
}
