// Programs to compare, and the comparison of a class of them.
import { fileEntry } from "../../../packages/base/src/tree.ts";
import { Random } from "../../../packages/inputs/src/random.ts";
import { ClassComparison } from "../src/similarity/compare-class.ts";
import { loadParsers } from "../src/similarity/parsers.ts";

await loadParsers();

const tree = (files) =>
  new Map(Object.entries(files).map(([path, text]) => [path, fileEntry(text)]));

export function compare(students, { given = {}, people = {} } = {}) {
  const comparison = new ClassComparison([tree(given)]);
  for (const [name, files] of Object.entries(students))
    comparison.add(name, people[name] ?? [name], tree(files));
  return comparison.conclude();
}

/** A Python function that is unlike that of any other seed. */
export function work(seed, lines = 12) {
  const random = new Random(seed);
  const term = () => random.pick(["a", "a[1]", "f(a)", "a.b", "2", "-a", "[a]"]);
  const line = () => `  a = ${term()} ${random.pick([..."+-*/%&|^"])} ${term()} * ${term()}\n`;
  return `def f(a):\n${Array.from({ length: lines }, line).join("")}`;
}
