/** One way in which an input goes past the rules that were learned. */
export interface News {
  /** The same for all inputs that go past one rule in one direction. */
  kind: string;
  /** For a person to read, such as "a negative number". */
  text: string;
}

export const news = (kind: string, text = kind): News[] => [{ kind, text }];

export const withoutRepeats = (all: News[]): News[] => [
  ...new Map(all.map((one) => [one.kind, one])).values(),
];

/** Whether `some` goes past no rule that `known` does not. */
export const isNoNewer = (some: News[], known: News[]): boolean =>
  some.every(({ kind }) => known.some((one) => one.kind === kind));

export function newsOfNumber(value: number, low: number, high: number): News[] {
  if (value >= low && value <= high) return [];
  if (value === 0) return news("a zero");
  if (value < 0 && low >= 0) return news("a negative number");
  return value > high
    ? news("larger", `a number over ${high}`)
    : news("smaller", `a number below ${low}`);
}

export function newsOfLength(
  length: number,
  least: number,
  most: number,
  noun: "text" | "list",
): News[] {
  const unit = noun === "text" ? "characters" : "items";
  if (length > most)
    return news(`longer ${noun}`, `a ${noun} of ${length} ${unit}, where the rules end at ${most}`);
  if (length >= least) return [];
  return length === 0
    ? news(`an empty ${noun}`)
    : news(`shorter ${noun}`, `a ${noun} of fewer than ${least} ${unit}`);
}
