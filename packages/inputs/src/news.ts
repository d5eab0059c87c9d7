import { groupBy } from "@goldleaf/base";

/**
 * One way in which an input differs from all the given cases, such as a negative number where they have
 * none.
 */
export interface News {
  /** This is the same for all inputs that differ from the cases in the same place and direction. */
  kind: string;
  /** For a person to read, such as "a negative number". */
  text: string;
  /** One of the `distances`, or a little more for a value that goes far past a limit. */
  distance: number;
}

/**
 * How far each sort of difference takes an input from the cases. The nearer an input is, the more
 * likely it is to be legal.
 */
export const distances = {
  tie: 1,
  smaller: 1,
  orderOfCalls: 1,
  zero: 2,
  /** Larger than any value in the cases, but within a limit that assignments often set. */
  larger: 2,
  pastLimit: 3,
  otherKind: 3,
  empty: 4,
  negative: 4,
  brokenRule: 4,
};

export const news = (distance: number, kind: string, text = kind): News[] => [
  { kind, text, distance },
];

export const distanceOf = (all: News[]): number =>
  all.reduce((sum, { distance }) => sum + distance, 0);

/** Keeps only the most distant news of each kind. */
export const withoutRepeats = (all: News[]): News[] => [
  ...new Map(
    all.toSorted((a, b) => a.distance - b.distance).map((item) => [item.kind, item]),
  ).values(),
];

/** Whether every kind of news in `some` is also in `known`. */
export const isNoNewer = (some: Pick<News, "kind">[], known: Pick<News, "kind">[]): boolean =>
  some.every(({ kind }) => known.some((item) => item.kind === kind));

/** Whether an input with this news differs from the cases only in the `known` ways, and by no more. */
export const isNoFarther = (some: News[] | undefined, known: News[]): boolean =>
  some !== undefined && isNoNewer(some, known) && distanceOf(some) <= distanceOf(known);

/** Attaches the news to one place in the input. The text mentions the place only if it has a `name`. */
export const atPlace = (all: News[], place: string, name?: string): News[] =>
  all.map((item) => ({
    ...item,
    kind: `${item.kind} at ${place}`,
    text: name ? `${item.text} (${name})` : item.text,
  }));

/**
 * Describes news in words. The same news at several places is given once, as in "a zero (argument 1,
 * argument 2)".
 */
export function describeNews(all: News[]): string {
  const parts = all.map(({ text }) => /^(.*?)(?: \(([^()]*)\))?$/s.exec(text) as RegExpExecArray);
  const told = [...groupBy(parts, ([, what]) => what)].map(([what, same]) => {
    const places = [...new Set(same.flatMap(([, , place]) => place ?? []))];
    return places.length > 0 ? `${what} (${places.join(", ")})` : what;
  });
  return told.join(", and ") || "only its values, which follow the rules learned from yours";
}

/** The least and greatest values in the cases, and how far beyond them the rules allow a value to go. */
export interface Bounds {
  least: number;
  most: number;
  limit?: number;
}

/** A value that is a hundred times its limit is one step farther than one that is just past it. */
const distancePast = (size: number, limit: number) =>
  size <= limit
    ? distances.larger
    : distances.pastLimit + Math.min(2, Math.log10((size + 1) / (limit + 1)) / 2);

export function newsOfNumber(value: number, { least, most, limit }: Bounds): News[] {
  if (value >= least && value <= most) return [];
  if (value === 0) return news(distances.zero, "a zero");
  if (value < 0 && least >= 0) return news(distances.negative, "a negative number");
  if (value > 0 && most <= 0) return news(distances.otherKind, "a positive number");
  const isNearerToZero = value > most === value < 0;
  const reach = limit ?? Math.max(most, -least);
  const distance = isNearerToZero ? distances.smaller : distancePast(Math.abs(value), reach);
  return value > most
    ? news(distance, "larger", `a number over ${most}`)
    : news(distance, "smaller", `a number below ${least}`);
}

export function newsOfLength(
  length: number,
  { least, most, limit = most }: Bounds,
  noun: "text" | "word" | "line" | "list",
): News[] {
  const unit = `${noun === "list" ? "item" : "character"}${length === 1 ? "" : "s"}`;
  const text = `a ${noun} of ${length} ${unit}`;
  if (length > most)
    return news(
      distancePast(length, limit),
      `longer ${noun}`,
      `${text}, where the longest so far has ${most}`,
    );
  if (length >= least) return [];
  return length === 0
    ? news(distances.empty, `an empty ${noun}`)
    : news(distances.smaller, `shorter ${noun}`, `${text}, where the shortest so far has ${least}`);
}
