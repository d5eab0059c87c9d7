import { printableLine } from "@goldleaf/base";
import type { Result } from "#model";
import { indent, paragraphs, textLines } from "./evidence-text.ts";
import { describePlace, inOrder, rubricLimitNote, signed } from "./wording/describe-marking.ts";
import { formatGroupScore } from "./wording/scores.ts";

/** The items of the rubric, and the comments on the code, as plain text. */
export const markingLines = ({ groups, comments }: Result): string[] =>
  paragraphs([
    ...groups.map((group) =>
      group.rubric?.items.length
        ? [
            printableLine(`${group.name}: ${formatGroupScore(group)}`),
            ...indent([
              ...group.rubric.items.map(
                ({ text, points }) => `${signed(points)}  ${printableLine(text)}`,
              ),
              ...textLines(rubricLimitNote(group)),
            ]),
          ]
        : [],
    ),
    ...inOrder(comments).map(({ text, place }) => {
      if (place === undefined) return textLines(text);
      const code = place.excerpt.lines[place.line - place.excerpt.firstLine] ?? "";
      return [
        printableLine(`At ${describePlace(place)}: ${code.trim()}`),
        ...indent(textLines(text)),
      ];
    }),
  ]);
