import fc from "fast-check";
import { expect, test } from "vitest";
import { pairNearPoints } from "../src/compare/pair-near-points.ts";

const isNear = (a, b) => a.numbers.every((value, i) => Math.abs(value - b.numbers[i]) <= 1.5);

/** Tries every way of giving each wanted point a partner. */
const canAllPair = ([want, ...wants], gots) =>
  want === undefined ||
  gots.some((got, i) => isNear(want, got) && canAllPair(wants, gots.toSpliced(i, 1)));

test("all points are paired exactly when a search of every pairing finds a way", () => {
  const point = fc.record({ numbers: fc.tuple(fc.nat(4), fc.nat(3)) });
  const found = new Set();
  fc.assert(
    fc.property(fc.array(fc.tuple(point, point), { minLength: 1, maxLength: 6 }), (rows) => {
      const [wants, gots] = [0, 1].map((side) => rows.map((row) => ({ ...row[side] })));
      const pairs = pairNearPoints(wants, gots, { absolute: 1.5, relative: 0 }, 10);
      expect([...pairs].every(([got, want]) => isNear(got, want))).toBe(true);
      expect(new Set(pairs.values()).size).toBe(pairs.size);
      expect(pairs.size === rows.length).toBe(canAllPair(wants, gots));
      found.add(pairs.size === rows.length);
    }),
    { seed: 1, numRuns: 1000 },
  );
  expect(found.size).toBe(2);
});
