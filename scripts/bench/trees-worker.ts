// One ordered set on one list of keys: `trees-worker.ts SET ORDER SIZE` prints milliseconds as JSON.
// Each gets a process of its own, so that none inherits another's garbage or compiled code.
import assert from "node:assert/strict";
import { OrderedSet } from "js-sdsl";
import btree from "sorted-btree";
import { AvlTree } from "../../packages/bst/dist/index.js";

interface KeySet {
  insert(key: number): unknown;
  has(key: number): boolean;
  delete(key: number): boolean;
  successor(key: number): number | undefined;
}

const compare = (a: number, b: number) => a - b;

const makers: Record<string, () => KeySet> = {
  AvlTree() {
    const tree = new AvlTree(compare);
    return {
      insert: (key) => tree.insert(key),
      has: (key) => tree.find(key) !== undefined,
      delete: (key) => tree.delete(key),
      successor: (key) => tree.successor(key),
    };
  },
  "js-sdsl"() {
    const set = new OrderedSet<number>([], compare);
    const pointee = (at: ReturnType<typeof set.end>) => (at.equals(end) ? undefined : at.pointer);
    const end = set.end();
    return {
      insert: (key) => set.insert(key),
      has: (key) => !set.find(key).equals(end),
      delete: (key) => set.eraseElementByKey(key),
      successor: (key) => pointee(set.upperBound(key)),
    };
  },
  "sorted-btree"() {
    const tree = new btree.default<number, undefined>(undefined, compare);
    return {
      insert: (key) => tree.set(key, undefined),
      has: (key) => tree.has(key),
      delete: (key) => tree.delete(key),
      successor: (key) => tree.nextHigherKey(key),
    };
  },
};

const [name = "", order, size] = process.argv.slice(2);
const keys = Array.from({ length: Number(size) }, (_, key) => key);
// A shuffle by Park and Miller's generator, the same for every set.
for (let i = keys.length - 1, state = 1; order === "random" && i > 0; i--) {
  state = (state * 48_271) % 2_147_483_647;
  const j = state % (i + 1);
  [keys[i], keys[j]] = [keys[j] as number, keys[i] as number];
}

function round(keys: number[]): Record<string, number> {
  const set = makers[name]?.() as KeySet;
  const time = (step: () => number) => {
    const start = performance.now();
    assert.equal(step(), keys.length);
    return performance.now() - start;
  };
  const count = (test: (key: number) => unknown) =>
    keys.reduce((sum, key) => sum + (test(key) ? 1 : 0), 0);
  const walk = () => {
    let steps = 0;
    for (let key = set.successor(-1); key !== undefined; key = set.successor(key)) steps++;
    return steps;
  };
  return {
    insert: time(() => count(set.insert)),
    find: time(() => count(set.has)),
    walk: time(walk),
    delete: time(() => count(set.delete)),
  };
}

// Small sets are filled many times over, or one pause of the garbage collector would decide.
for (let warm = 0; warm < 3; warm++) round(keys.slice(0, 20_000));
const total: Record<string, number> = {};
for (let done = 0; done < 1_000_000; done += keys.length) {
  for (const [step, ms] of Object.entries(round(keys))) total[step] = (total[step] ?? 0) + ms;
}
console.log(JSON.stringify(total));
