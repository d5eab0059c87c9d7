// An edit from an anonymous page may quote texts in which the names are hidden. This restores the real
// texts.

import { type ClassStore, type StoredResult, sectionsOf, type WrittenPlace } from "#results";
import { type Edit, Refusal } from "../edits.ts";
import type { Snapshot } from "../snapshot.ts";
import { hiddenMark } from "./hide-names.ts";
import type { Veil } from "./veil.ts";

/** `veil` is called only if the edit has a hidden name. */
export function unveiledEdit(edit: Edit, now: Snapshot, veil: () => Veil, store: ClassStore): Edit {
  if (!JSON.stringify(edit).includes(hiddenMark)) return edit;
  const result = "student" in edit ? now.byId.get(edit.student) : undefined;
  const { text: hide } = veil().over(result);
  const written = [
    ...now.marking.students
      .flatMap(({ comments }) => comments)
      .filter(({ id }) => "id" in edit && id === edit.id)
      .map(({ text }) => text),
    ...now.marking.rubric.map(({ text }) => text),
    (result && edit.kind === "cell" && now.rows.rowOf.get(result)?.cell(edit.column)) || "",
  ];
  const realOf = (text: string) => written.find((real) => hide(real) === text) ?? text;
  const was = JSON.parse(
    JSON.stringify({ was: "was" in edit ? edit.was : undefined }),
    (_, value) => (typeof value === "string" ? realOf(value) : value),
  );
  const text = "text" in edit ? { text: realOf(edit.text) } : undefined;
  if (text?.text.includes(hiddenMark))
    throw new Refusal(
      `${hiddenMark} stands for a hidden name, and the student would read it as it is. Write the text without it`,
    );
  const place = edit.kind === "comment" &&
    edit.place &&
    result && { place: realPlace(edit.place, result, hide, store) };
  return { ...edit, ...was, ...text, ...place };
}

function realPlace(
  place: WrittenPlace,
  { files = [] }: StoredResult,
  hide: (text: string) => string,
  store: ClassStore,
): WrittenPlace {
  const file = files.find(
    ({ path, id }) => id === place.fileId && [path, hide(path)].includes(place.file),
  );
  const sections = file && sectionsOf(file.path, store.readBytes(file.id));
  const section = Array.isArray(sections) && sections.find(({ cell }) => cell === place.cell);
  if (!file || !section) return place;
  const { firstLine, lines } = place.excerpt;
  const real = section.lines.slice(firstLine - 1, firstLine - 1 + lines.length);
  return { ...place, file: file.path, excerpt: { firstLine, lines: real } };
}
