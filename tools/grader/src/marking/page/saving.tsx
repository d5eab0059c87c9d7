// Whether everything is saved, and what the marker must decide about an edit that is not.

import type { Edit } from "../edits.ts";
import type { PageState } from "./page-state.ts";
import type { Props } from "./parts.tsx";

const problemOf = ({ outbox, presence, view }: PageState) =>
  outbox.trouble ?? presence.trouble ?? view.problem;

function stateOf(page: PageState): [tone: string, words: string] {
  const { pending, refused } = page.outbox;
  const unsaved = pending.length + refused.length;
  if (refused.length > 0 || (unsaved > 0 && problemOf(page)))
    return ["bad", `${unsaved} not saved`];
  if (unsaved > 0) return ["warn", "Saving…"];
  if (problemOf(page)) return ["warn", "Cannot save"];
  if (page.draft ?? page.itemForm) return ["warn", "Editing"];
  return page.putAside.size > 0 ? ["warn", "Unfinished comment"] : ["good", "Saved"];
}

export function Saving({ page }: Props) {
  const [tone, words] = stateOf(page);
  return (
    <output id="saving" class={`tag ${tone}`}>
      {words}
    </output>
  );
}

export function Alerts({ page }: Props) {
  const { outbox, notice } = page;
  const problem = problemOf(page);
  return (
    <div role="alert" class="alerts">
      {problem && (
        <p class="card bad prose">
          {problem.replace(/\.?$/, ".")}{" "}
          {outbox.pending.length > 0 &&
            "This browser keeps your changes, and saves them as soon as it can."}
        </p>
      )}
      {outbox.refused.map((refused) => (
        <p key={refused.edit.editId} class="card bad prose">
          Not saved{describe(refused.edit, page)}: {refused.reason}.{" "}
          <button type="button" class="button" onClick={() => outbox.settle(refused, false)}>
            Discard mine
          </button>{" "}
          {refused.isConflict && (
            <button type="button" class="button" onClick={() => outbox.settle(refused, true)}>
              {refused.edit.kind === "item" && refused.edit.isOn
                ? "Give my item too"
                : "Save mine over it"}
            </button>
          )}
        </p>
      ))}
      {notice && <p class="card warn">{notice}</p>}
    </div>
  );
}

/** It repeats what was typed, so that the marker can copy it. */
function describe(edit: Edit, { view }: PageState): string {
  const row = view.students.find(({ id }) => "student" in edit && id === edit.student);
  const who = row ? ` for ${row.name}` : "";
  if (edit.kind === "full") return `${who}, ${edit.isOn ? "giving" : "taking back"} full marks`;
  if ("text" in edit) return `${who}, ${"column" in edit ? `${edit.column} ` : ""}"${edit.text}"`;
  const item = view.rubric.find(({ id }) => "item" in edit && id === edit.item);
  return item && "isOn" in edit
    ? `${who}, ${edit.isOn ? "giving" : "taking back"} "${item.text}"`
    : who;
}
