// Edges that join all the nodes in every case, as those of a tree must.
import { type Reading, valuesIn } from "../read.ts";
import { countAbove, forEachList, occurrences, ownFields } from "./rule.ts";

export const connected = forEachList((list, _, study) => {
  const [from, to] = ownFields(list.item);
  const count = from && to && countAbove(to, study) && countAbove(from, study);
  if (!count) return [];

  function holds(reading: Reading): boolean {
    const counts = reading.values.filter(({ form }) => form === count);
    return occurrences(reading, list).every(({ children }, index) => {
      const edges = children.map((item) =>
        valuesIn(item)
          .slice(0, 2)
          .map(({ text }) => text),
      );
      const reached = new Set(edges[0]);
      for (const node of reached) {
        for (const end of edges.filter((edge) => edge.includes(node)).flat()) reached.add(end);
      }
      return Math.max(1, reached.size) === Number(counts[index]?.text);
    });
  }
  return study.readings.every(holds)
    ? [
        {
          holds,
          describe: (name) =>
            `the pairs ${name(from)}, ${name(to)} connect all ${name(count)} nodes`,
        },
      ]
    : [];
});
