// `grade mark --rubric`: takes over another assignment's rubric and comments, but nobody's marks.

import { statSync } from "node:fs";
import { join } from "node:path";
import { count, digest, GraderError } from "@goldleaf/base";
import { markingName, readMarkingFile, withMarksLock, writeMarking } from "#results";
import { withItem, withStart } from "./apply/rubric.ts";
import { phrasesOf } from "./class-view.ts";
import type { MarkedClass } from "./marked-class.ts";

/** `from` is an --out folder or its marking.json. Returns what to tell the user. */
export async function carryRubric(from: string, marked: MarkedClass): Promise<string> {
  const source = readMarkingFile(statSync(from).isDirectory() ? join(from, markingName) : from);
  const theirs = [...new Set(source.rubric.map(({ group }) => group))];
  return withMarksLock(marked.dir, () => {
    const { marking: before, manual } = marked.read();
    const ours = manual.map(({ name }) => name);
    // Where each side has just one group, its name does not matter.
    const groupFor = (group: string) =>
      theirs.length === 1 && ours.length === 1 ? ours[0] : ours.find((name) => name === group);
    const unplaced = theirs.filter((group) => groupFor(group) === undefined);
    if (theirs.length > 0 && unplaced.length === theirs.length)
      throw new GraderError(
        `that rubric is for ${theirs.join(", ")}, and this assignment's manual groups are: ${ours.join(", ") || "none"}`,
      );

    let marking = before;
    for (const { group: their, from: start } of source.starts) {
      const group = groupFor(their);
      if (group && !before.rubric.some((item) => item.group === group))
        marking = withStart(marking, group, start);
    }
    for (const { group: their, text, points } of source.rubric) {
      const group = groupFor(their);
      const id = digest(group, text).slice(0, 12);
      const isThere = marking.rubric.some(
        (item) => item.id === id || (item.group === group && item.text === text),
      );
      if (group && !isThere)
        marking = withItem(marking, { kind: "define-item", id, group, text, points });
    }
    writeMarking(marked.dir, {
      ...marking,
      phrases: [...new Set([...marking.phrases, ...phrasesOf(source)])],
    });
    const left =
      unplaced.length > 0
        ? ` This assignment has no manual group for those of: ${unplaced.join(", ")}.`
        : "";
    return `Added ${count(marking.rubric.length - before.rubric.length, "item")} to the rubric.${left}`;
  });
}
