// What lines of text have in common besides their characters.
import { withItems } from "../edit.ts";
import { type Form, formsIn } from "../form.ts";
import { type Node, nodesIn, type Reading } from "../read.ts";
import { mostOf } from "../samples.ts";
import type { Rule, RuleFinder } from "./rule.ts";

const isWord = (form: Form) => form.is === "field" && !form.range && !form.isChoice;

const isSentence = (form: Form) =>
  form.is === "list" && form.separator === " " && isWord(form.item);

const isText = (form: Form) => isWord(form) || (form.is === "list" && form.separator === "");

const nodesOf = ({ root }: Reading, form: Form) =>
  nodesIn(root).filter((node) => node.form === form);

/** A program may read a line into a buffer that is only as long as the assignment promises. */
export const lineLength: RuleFinder = ({ form, readings }) =>
  formsIn(form)
    .filter(isSentence)
    .map((sentence): Rule => {
      const lengthIn = (reading: Reading) =>
        mostOf([0, ...nodesOf(reading, sentence).map(({ text }) => text.length)]);
      const longest = mostOf(readings.map(lengthIn));
      const fitting = (items: Node[]) => {
        let length = -1;
        return items.filter(({ text }) => {
          const fits = length + 1 + text.length <= longest;
          if (fits) length += 1 + text.length;
          return fits;
        });
      };
      return {
        lengthIn,
        describe: (name) => `${name(sentence)} is at most ${longest} characters long`,
        holds: (reading) => lengthIn(reading) <= longest,
        repair: ({ ties }) =>
          new Map(
            ties
              .filter(({ lists }) => lists[0]?.form === sentence)
              .flatMap((tie) => [...withItems(tie, fitting)]),
          ),
      };
    });

export const balancedBrackets: RuleFinder = ({ form, readings }) => {
  const inner = formsIn(form)
    .filter(isSentence)
    .flatMap((sentence) => formsIn(sentence).slice(1));
  return formsIn(form)
    .filter((part) => isSentence(part) || (isText(part) && !inner.includes(part)))
    .filter((text) =>
      readings.some((reading) => nodesOf(reading, text).some((node) => /[([{]/.test(node.text))),
    )
    .map(
      (text): Rule => ({
        describe: (name) => `the brackets in ${name(text)} are balanced`,
        holds: (reading) => nodesOf(reading, text).every((node) => isBalanced(node.text)),
      }),
    )
    .filter(({ holds }) => readings.every(holds));
};

function isBalanced(text: string): boolean {
  const open: number[] = [];
  for (const character of text) {
    if ("([{".includes(character)) open.push("([{".indexOf(character));
    if (")]}".includes(character) && open.pop() !== ")]}".indexOf(character)) return false;
  }
  return open.length === 0;
}
