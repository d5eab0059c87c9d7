// A script that never takes from an empty stack or queue.
import { withItems } from "../edit.ts";
import type { Node } from "../read.ts";
import { forEachList, occurrences } from "./rule.ts";

const puts = /^(push|enqueue|enq|offer|append|add|insert)/i;
// Commands that take an item out. With an argument they are not matched, since they then name a value
// that may be absent.
const takes = /^(pop|dequeue|deq|poll|extract|remove|delete)[a-z_]*\n$/i;
const looks = /^(peek|top|front|back|min|max|get_?min|get_?max)\n$/i;

/** Drops the commands that would be run on an empty container. */
function withoutEmptyUses(items: Node[]): Node[] {
  let size = 0;
  return items.filter(({ text }) => {
    if (size === 0 && (takes.test(text) || looks.test(text))) return false;
    if (puts.test(text)) size++;
    if (takes.test(text)) size--;
    return true;
  });
}

/**
 * The rule is not learned if the solution handles an empty container, since that is then a fair input
 * and a likely bug.
 */
export const neverEmpty = forEachList((list, seen, { hints }) => {
  const items = seen.flatMap(({ children }) => children);
  const holds = ({ children }: Node) => withoutEmptyUses(children).length === children.length;
  const isContainer = [puts, takes].every((verb) => items.some(({ text }) => verb.test(text)));
  if (hints.handlesEmpty || !isContainer || !seen.every(holds)) return [];
  return [
    {
      describe: () => "no command takes from, or looks into, an empty container",
      holds: (reading) => occurrences(reading, list).every(holds),
      repair: ({ ties }) =>
        new Map(
          ties
            .filter(({ lists }) => lists[0]?.form === list)
            .flatMap((tie) => [...withItems(tie, withoutEmptyUses)]),
        ),
    },
  ];
});
