import { useRef, useState } from "preact/hooks";
import { codeSpans } from "#code-spans";
import type { CommentView } from "../views.ts";
import { commentSaver } from "./actions.ts";
import { focusLine } from "./code-focus.ts";
import type { Draft, PageState } from "./page-state.ts";
import { type Props, SignedBy, useFocus } from "./parts.tsx";

const suggestionsShown = 6;

/** The comments at one place, and the one that is being written there. */
export function Comments({
  page,
  anchor,
  comments,
}: Props & { anchor: string; comments: CommentView[] }) {
  const draft = page.draft?.anchor === anchor ? page.draft : undefined;
  const unfinished = page.putAside
    .get(page.open?.id ?? "")
    ?.filter((other) => other.anchor === anchor && other.id !== draft?.id);
  return (
    <>
      {comments
        .filter(({ id }) => id !== draft?.id)
        .map((comment) => (
          <Comment key={comment.id} page={page} anchor={anchor} comment={comment} />
        ))}
      {unfinished?.map((other) => (
        <Unfinished key={`unfinished ${other.id}`} page={page} draft={other} />
      ))}
      {draft && <Editor key={draft.id} page={page} draft={draft} />}
    </>
  );
}

function Comment({ page, anchor, comment }: Props & { anchor: string; comment: CommentView }) {
  const { id, text, place, written, bug, signed } = comment;
  const isMoved =
    place &&
    written &&
    !place.isEarlier &&
    (place.line !== written.line || place.cell !== written.cell);
  return (
    <div class="comment">
      {place?.isEarlier && (
        <p class="warn">
          Written on {place.file}, line {place.line}, of an earlier submission. That code has
          changed: <code>{place.excerpt.lines[place.line - place.excerpt.firstLine]?.trim()}</code>
        </p>
      )}
      {isMoved && (
        <p class="warn">
          Written on line {written.line} of an earlier submission. The same code is now here.
        </p>
      )}
      <p class="prose">{codeSpans(text)}</p>
      <button
        type="button"
        class="link"
        onClick={() => page.set({ draft: { id, text, was: text, anchor, place: written } })}
      >
        Change
      </button>
      {" · "}
      <button type="button" class="link" onClick={() => commentSaver(page, comment)("")}>
        Remove
      </button>
      {bug && (
        <>
          {" · "}
          <button type="button" class="link" onClick={() => page.set({ dialog: "bugs" })}>
            Change it for everyone with this bug
          </button>
        </>
      )}{" "}
      <SignedBy signature={signed} showsTime />
    </div>
  );
}

/** Keeps `draft` among this student's unfinished comments, or with no `text` takes it from there. */
function putAside(page: PageState, student: string, draft: Draft, text?: string): void {
  const others = page.putAside.get(student)?.filter(({ id }) => id !== draft.id) ?? [];
  const all = text === undefined ? others : [...others, { ...draft, text }];
  if (all.length > 0) page.putAside.set(student, all);
  else page.putAside.delete(student);
  page.set({ draft: undefined });
}

const Unfinished = ({ page, draft }: Props & { draft: Draft }) => (
  <div class="comment unfinished">
    <p class="prose">{draft.text}</p>
    <span class="warn">Not saved.</span>{" "}
    <button type="button" class="link" onClick={() => page.set({ draft })}>
      Go on writing
    </button>
    {" · "}
    <button type="button" class="link" onClick={() => putAside(page, page.open?.id ?? "", draft)}>
      Discard
    </button>
  </div>
);

function Editor({ page, draft }: Props & { draft: Draft }) {
  const [text, setText] = useState(draft.text);
  const [chosen, setChosen] = useState(-1);
  const box = useFocus<HTMLTextAreaElement>();
  const words = text.toLowerCase().split(/\s+/);
  const suggestions = page.view.phrases
    .filter(
      (phrase) => phrase !== text && words.every((word) => phrase.toLowerCase().includes(word)),
    )
    .slice(0, suggestionsShown);

  const { student, save } = useRef({
    student: page.open?.id ?? "",
    save: commentSaver(page, { id: draft.id, text: draft.was, written: draft.place }),
  }).current;

  /** Leaving the box saves it, so that a click elsewhere loses nothing. With no `saved`, it is put aside. */
  function end(saved: string | undefined, isLeaving = false) {
    if (page.draft !== draft) return;
    const typed = box.current?.value ?? "";
    const isUnfinished = saved === undefined && ![draft.was, ""].includes(typed.trim());
    putAside(page, student, draft, isUnfinished ? typed : undefined);
    if (saved !== undefined) save(saved);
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
        Enter saves, Shift+Enter starts a new line, and Esc puts it aside. Put `code` in backticks.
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
