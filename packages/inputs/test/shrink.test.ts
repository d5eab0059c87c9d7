import fc from "fast-check";
import { expect, test } from "vitest";
import { shrink } from "../src/shrink.ts";

const bytes = (items) => Buffer.from(items.map((item) => `${item}\n`).join(""));
const items = (buffer) => buffer.toString().split("\n").slice(0, -1).map(Number);
const upTo = (n) => Array.from({ length: n }, (_, i) => i);

/** Shrinks two files of numbers while `fails` holds of them. */
async function shrunk(a, b, fails, { attempts = 2000, workers = 1 } = {}) {
  const input = {
    args: [],
    stdin: bytes([]),
    files: new Map([
      ["a", bytes(a)],
      ["b", bytes(b)],
    ]),
  };
  let tries = 0;
  const attempt = async ({ files }) => {
    tries++;
    const lists = [...files.values()].map(items);
    return { failure: fails(...lists) ? lists : undefined, seconds: 0 };
  };
  return { ...(await shrink(input, attempt, { attempts, seconds: 1 }, workers)), tries };
}

test("finds two lines in a thousand, in few attempts", async () => {
  const found = await shrunk(upTo(1000), [], (a) => a.includes(123) && a.includes(877));
  expect(found).toMatchObject({ smallest: [[123, 877], []], stoppedEarly: false });
  expect(found.tries).toBeLessThan(80);
});

test("drops the same line from several files at once", async () => {
  const fails = (a, b) => a.includes(7) && `${a}` === `${b.toReversed()}`;
  expect((await shrunk(upTo(20), upTo(20).reverse(), fails)).smallest).toEqual([[7], [7]]);
});

test("gets out of a dead end where only two removals together keep the failure", async () => {
  const fails = (a, b) => a.length === b.length && a.includes(1) && b.includes(12);
  expect((await shrunk([0, 1, 2], [10, 11, 12], fails)).smallest).toEqual([[1], [12]]);
});

test("keeps to its budget, and says so", async () => {
  const found = await shrunk(upTo(99), [], (a) => a.length > 97, { attempts: 10 });
  expect([found.tries, found.stoppedEarly]).toEqual([10, true]);
});

test("the result is the same in any number of workers, and no single line of it can go", async () => {
  const list = fc.uniqueArray(fc.nat(12), { minLength: 1 });
  const property = fc.asyncProperty(
    list,
    list,
    fc.integer({ min: 2, max: 5 }),
    async (a, b, workers) => {
      const sum = (x, y) => [...x, ...y].reduce((total, n) => total + n, 0);
      const fails = (x, y) => sum(x, y) % 3 === sum(a, b) % 3 && x.length > 0;
      const { smallest } = await shrunk(a, b, fails);
      expect((await shrunk(a, b, fails, { workers })).smallest).toEqual(smallest);
      const [x, y] = smallest ?? [a, b];
      expect(x.some((_, i) => fails(x.toSpliced(i, 1), y))).toBe(false);
      expect(y.some((_, i) => fails(x, y.toSpliced(i, 1)))).toBe(false);
    },
  );
  await fc.assert(property, { seed: 4, numRuns: 60 });
});
