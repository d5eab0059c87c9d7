// A line of a script: a keyword, and the arguments that go with that keyword.

import { groupBy } from "@goldleaf/base";
import { distinct } from "../../distinct.ts";
import { allLearned, either, literal, sequence } from "../form.ts";
import { type LineShape, textsOf } from "../samples.ts";
import { areKeywords } from "../values/choice.ts";
import { type Row, tables } from "./cells.ts";
import { outlineOf } from "./outline.ts";
import { isDialogue } from "./value.ts";

export const commands: LineShape = (samples, position, learn) => {
  for (const { rows, separator, at } of tables(samples, position, 0.3)) {
    const keywords = rows.map(({ cells }) => cells[0] ?? "");
    const uses = [...groupBy(rows, ({ cells }) => cells[0] ?? "")];
    const widths = uses.map(([, some]) => distinct(some.map(({ cells }) => cells.length)));
    const isNumbered = keywords.every((keyword) => /^\d$/.test(keyword));
    const isScript = isNumbered
      ? rows.length >= 2 * uses.length && widths.every(({ length }) => length === 1)
      : areKeywords(keywords, position) && !keywords.some((keyword) => /^-?\d/.test(keyword));
    // If every keyword takes the same arguments, the lines are records rather than commands.
    const outlines = (some: Row[]) =>
      distinct(some.map(({ cells }) => cells.slice(1).map(outlineOf).join()));
    const isRecord =
      distinct(widths.flat()).length === 1 &&
      (outlines(rows).length === 1 || uses.every(([, some]) => outlines(some).length > 1));
    if (!isScript || isRecord || uses.length < 2 || isDialogue(textsOf(samples))) continue;

    const options = uses.flatMap(([keyword, some], index) =>
      [...groupBy(some, ({ cells }) => cells.length > 1)].map(([hasArguments, alike]) => {
        if (!hasArguments) return literal(keyword);
        const start = keyword + separator;
        const rest = alike.map((row) => ({ ...row, text: row.text.slice(start.length) }));
        const form = learn(rest, { ...position, id: at(`command${index}`).id });
        return form && sequence([literal(start), form]);
      }),
    );
    const learned = allLearned(options);
    if (learned) return either(learned, samples.length);
  }
  return undefined;
};
