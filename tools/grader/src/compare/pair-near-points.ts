// Pairs rows of numbers with rows that are within a tolerance of them, in close to linear time.
import { allowedAround, reachAround, type Tolerance } from "./tolerance.ts";

/** Widens a search a little, so that no rounding can hide a pair. */
const slack = 1 + 1e-9;

interface Point {
  numbers: number[];
}

interface Cluster<T> {
  wants: T[];
  gots: T[];
}

/**
 * Maps each of `gots` that has a partner to its point in `wants`. It pairs every point if that is
 * possible. Otherwise it stops once it knows that more than `enough` points have no partner.
 */
export function pairNearPoints<T extends Point>(
  wants: T[],
  gots: T[],
  tolerance: Tolerance,
  enough: number,
): Map<T, T> {
  let clusters: Cluster<T>[] = [{ wants, gots }];
  for (const column of wants[0]?.numbers.keys() ?? [])
    clusters = clusters.flatMap((cluster) => splitAtGaps(cluster, column, tolerance));

  const partners = new Map<T, T>();
  const unpaired = clusters.flatMap((cluster) => pairGreedily(cluster, tolerance, partners));
  let failures = 0;
  for (const { want, near } of unpaired) {
    if (failures > enough) break;
    if (!findPartner(want, near, partners)) failures++;
  }
  return partners;
}

const valueIn = (column: number) => (point: Point) => point.numbers[column] ?? 0;

/** Splits the points at each gap that no wanted point's tolerance spans, since no pair can cross it. */
function splitAtGaps<T extends Point>(
  { wants, gots }: Cluster<T>,
  column: number,
  tolerance: Tolerance,
): Cluster<T>[] {
  if (wants.length < 2 || gots.length === 0) return [{ wants, gots }];
  const value = valueIn(column);
  const spans = [
    ...wants.map((point) => ({
      point,
      side: "wants" as const,
      reach: reachAround(value(point), tolerance) * slack,
    })),
    ...gots.map((point) => ({ point, side: "gots" as const, reach: 0 })),
  ].sort((a, b) => value(a.point) - a.reach - (value(b.point) - b.reach));
  const clusters: Cluster<T>[] = [];
  let end = Number.NEGATIVE_INFINITY;
  for (const { point, side, reach } of spans) {
    if (clusters.length === 0 || value(point) - reach > end) clusters.push({ wants: [], gots: [] });
    clusters.at(-1)?.[side].push(point);
    end = Math.max(end, value(point) + reach);
  }
  return clusters;
}

/** Gives each wanted point the first free one that is near it. Returns those that were left without. */
function pairGreedily<T extends Point>(
  { wants, gots }: Cluster<T>,
  tolerance: Tolerance,
  partners: Map<T, T>,
) {
  // Sorting by the column whose values differ most leaves few candidates for each point.
  const value = valueIn(widestColumn(wants, tolerance));
  const byValue = (a: T, b: T) => value(a) - value(b);
  const sorted = gots.toSorted(byValue);
  const isNear = (want: T, got: T) =>
    want.numbers.every(
      (number, at) => Math.abs((got.numbers[at] ?? 0) - number) <= reachAround(number, tolerance),
    );

  function* near(want: T, from = 0): Generator<T> {
    const reach = reachAround(value(want), tolerance) * slack;
    let [low, high] = [from, sorted.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (value(sorted[middle] as T) < value(want) - reach) low = middle + 1;
      else high = middle;
    }
    for (let got = sorted[low]; got && value(got) <= value(want) + reach; got = sorted[++low])
      if (isNear(want, got)) yield got;
  }

  let firstFree = 0;
  return wants.toSorted(byValue).flatMap((want) => {
    while (partners.has(sorted[firstFree] as T)) firstFree++;
    for (const got of near(want, firstFree)) {
      if (partners.has(got)) continue;
      partners.set(got, want);
      return [];
    }
    return { want, near };
  });
}

function widestColumn(points: Point[], tolerance: Tolerance): number {
  const widths = (points[0]?.numbers ?? []).map((_, column) => {
    const values = points.map(valueIn(column));
    const [least, most] = [
      values.reduce((a, b) => Math.min(a, b)),
      values.reduce((a, b) => Math.max(a, b)),
    ];
    return (most - least) / allowedAround(Math.max(-least, most), tolerance) || 0;
  });
  return widths.reduce((best, width, column) => (width > (widths[best] ?? 0) ? column : best), 0);
}

/** Gives `start` a partner, by making others change theirs if need be: an augmenting path. */
function findPartner<T extends Point>(
  start: T,
  near: (want: T) => Iterable<T>,
  partners: Map<T, T>,
): boolean {
  type Step = { want: T; had?: T; before?: Step };
  const tried = new Set<T>();
  // Equal points have the same neighbours, so only the first of them is examined.
  const seen = new Set<string>();
  const steps: Step[] = [{ want: start }];
  for (const step of steps) {
    if (seen.has(`${step.want.numbers}`)) continue;
    seen.add(`${step.want.numbers}`);
    for (const got of near(step.want)) {
      if (tried.has(got)) continue;
      tried.add(got);
      const holder = partners.get(got);
      if (holder !== undefined) {
        steps.push({ want: holder, had: got, before: step });
        continue;
      }
      let free: T | undefined = got;
      for (let at: Step | undefined = step; at && free; free = at.had, at = at.before)
        partners.set(free, at.want);
      return true;
    }
  }
  return false;
}
