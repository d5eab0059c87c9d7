import { useState } from "preact/hooks";
import { codeSpans } from "#code-spans";
import type { CommentView } from "../views.ts";
import { saveComment } from "./actions.ts";
import { focusLine } from "./code-focus.ts";
import type { Draft } from "./desk.ts";
import { type Props, useFocus } from "./parts.tsx";

const suggestionsShown = 6;

/** The comments at one place, and the one that is being written there. */
export function Comments({
  desk,
  anchor,
  comments,
}: Props & { anchor: string; comments: CommentView[] }) {
  const draft = desk.draft?.anchor === anchor ? desk.draft : undefined;
  return (
    <>
      {comments
        .filter(({ id }) => id !== draft?.id)
        .map((comment) => (
          <Comment key={comment.id} desk={desk} anchor={anchor} comment={comment} />
        ))}
      {draft && <Editor key={draft.id} desk={desk} draft={draft} />}
    </>
  );
}

function Comment({ desk, anchor, comment }: Props & { anchor: string; comment: CommentView }) {
  const { id, text, place, written } = comment;
  const isMoved =
    place &&
    written &&
    !place.isEarlier &&
    (place.line !== written.line || place.cell !== written.cell);
  return (
    <div class="comment">
      {place?.isEarlier && (
        <p class="warn">
          Written on {place.file}, line {place.line}, of an earlier hand-in. That code has changed:{" "}
          <code>{place.excerpt.lines[place.line - place.excerpt.firstLine]?.trim()}</code>
        </p>
      )}
      {isMoved && (
        <p class="warn">
          Written on line {written.line} of an earlier hand-in. The same code is now here.
        </p>
      )}
      <p class="prose">{codeSpans(text)}</p>
      <button
        type="button"
        class="link"
        onClick={() => desk.set({ draft: { id, text, anchor, place: written } })}
      >
        Change
      </button>
      {" · "}
      <button type="button" class="link" onClick={() => saveComment(desk, comment, "")}>
        Remove
      </button>
    </div>
  );
}

function Editor({ desk, draft }: Props & { draft: Draft }) {
  const [text, setText] = useState(draft.text);
  const [chosen, setChosen] = useState(-1);
  const box = useFocus<HTMLTextAreaElement>();
  const words = text.toLowerCase().split(/\s+/);
  const suggestions = desk.view.phrases
    .filter(
      (phrase) => phrase !== text && words.every((word) => phrase.toLowerCase().includes(word)),
    )
    .slice(0, suggestionsShown);

  /** Leaving the box saves it, so that a click elsewhere loses nothing. Only Escape throws it away. */
  function end(saved: string | undefined, isLeaving = false) {
    if (desk.draft !== draft) return;
    desk.set({ draft: undefined });
    if (saved !== undefined) saveComment(desk, { ...draft, written: draft.place }, saved);
    if (!isLeaving) focusLine(draft.anchor, "nearest");
  }

  function onKeyDown(event: KeyboardEvent) {
    const typed = box.current?.value ?? "";
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (event.key === "Enter" && !event.shiftKey) end(suggestions[chosen] ?? typed);
    else if (event.key === "Escape") end(undefined);
    else if (step && suggestions.length > 0 && !typed.includes("\n"))
      setChosen(Math.max(-1, Math.min(suggestions.length - 1, chosen + step)));
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <div class="comment editor">
      <textarea
        ref={box}
        aria-label="Comment"
        rows={Math.max(2, text.split("\n").length)}
        value={text}
        onKeyDown={onKeyDown}
        onBlur={({ currentTarget }) => document.hasFocus() && end(currentTarget.value, true)}
        onInput={({ currentTarget }) => {
          setText(currentTarget.value);
          setChosen(-1);
        }}
      />
      <small>
        Enter saves, Shift+Enter starts a new line, and Esc cancels. Put `code` in backticks.
        {suggestions.length > 0 && " ↓ picks an earlier comment:"}
      </small>
      <div aria-live="polite" class="unseen">
        {suggestions[chosen]}
      </div>
      {suggestions.map((phrase, at) => (
        <button
          key={phrase}
          type="button"
          tabIndex={-1}
          class={`suggestion ${at === chosen ? "chosen" : ""}`}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => end(phrase)}
        >
          {phrase}
        </button>
      ))}
    </div>
  );
}
