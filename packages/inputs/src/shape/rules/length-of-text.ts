// A rule that a number gives the length of a text. The layout cannot express this, because the text is
// a single value.
import { distinct } from "../../distinct.ts";
import { type Field, type Form, fieldsIn, formsIn, sizeIdsIn } from "../form.ts";
import { type Node, nodesIn, type Reading } from "../read.ts";
import type { Rule, RuleFinder } from "./rule.ts";

const isText = (form: Form) =>
  (form.is === "field" && !form.isChoice) || (form.is === "list" && form.separator !== undefined);

/** The nth number goes with the nth text. Undefined if there are not as many of each. */
function pairsIn({ root }: Reading, number: Field, text: Form): [Node, Node][] | undefined {
  const nodes = nodesIn(root);
  const [numbers = [], texts = []] = [number, text].map((form) =>
    nodes.filter((node) => node.form === form),
  );
  return numbers.length === texts.length
    ? numbers.map((node, at) => [node, texts[at] as Node])
    : undefined;
}

const lengthOf = ({ text }: Node) => `${[...text].length}`;

export const lengthsOfText: RuleFinder = ({ form, readings }) => {
  const counts = sizeIdsIn(form);
  const numbers = fieldsIn(form).filter(({ id, range }) => range?.step === 1 && !counts.has(id));
  return numbers.flatMap((number) => {
    const [found] = formsIn(form)
      .filter((text) => text !== number && isText(text))
      .flatMap((text) => {
        const rule = ruleFor(number, text);
        const lengths = readings
          .flatMap((reading) => pairsIn(reading, number, text) ?? [])
          .map(([, node]) => lengthOf(node));
        // Lengths of 1 are no evidence, since a 1 often stands beside a one-digit number by chance.
        const isTelling = distinct(lengths).some((length) => Number(length) > 1);
        return isTelling && readings.every(rule.holds) ? [rule] : [];
      });
    return found ?? [];
  });
};

const ruleFor = (number: Field, text: Form): Rule => ({
  isLayout: true,
  describe: (name) => `${name(number)} is the length of ${name(text)}`,
  holds: (reading) =>
    pairsIn(reading, number, text)?.every(([count, node]) => count.text === lengthOf(node)) ??
    false,
  repair: (reading) =>
    new Map(pairsIn(reading, number, text)?.map(([count, node]) => [count, lengthOf(node)])),
});
