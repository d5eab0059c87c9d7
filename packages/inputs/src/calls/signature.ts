// What the calls of one function or method have in common: a pattern for each argument, and relations
// between the arguments.
import { atPlace, distances, type News, news } from "../news.ts";
import type { Hints } from "../shape/hints.ts";
import { type Call, isNumber, keyOfValue, lengthOfValue, type Value } from "./call.ts";
import type { Dice } from "./pattern.ts";
import { learnValues } from "./values.ts";

export interface Signature {
  model: Call;
  describe(): string[];
  newsIn(call: Call): News[];
  draw(dice: Dice): Call;
}

interface Relation {
  about: string;
  /** Returns undefined if the relation does not apply to values of these types. */
  holds(a: Value, b: Value): boolean | undefined;
}

const ifBoth = <T>(a: T | undefined, b: T | undefined, test: (a: T, b: T) => boolean) =>
  a === undefined || b === undefined ? undefined : test(a, b);
const numberOf = (value: Value) => (isNumber(value) ? Number(value.text) : undefined);

/**
 * The relations between arguments that can be learned. None of them forbids a tie, or a value that two
 * arguments share.
 */
const relations: Relation[] = [
  {
    about: "is in",
    holds: (a, b) =>
      b.items?.some(
        (item) => keyOfValue(b.kind === "map" ? (item.items?.[0] ?? item) : item) === keyOfValue(a),
      ),
  },
  {
    about: "is below the length of",
    holds: (a, b) => ifBoth(numberOf(a), lengthOfValue(b), (x, y) => x < y),
  },
  {
    about: "is at most the length of",
    holds: (a, b) => ifBoth(numberOf(a), lengthOfValue(b), (x, y) => x <= y),
  },
  {
    about: "is the length of",
    holds: (a, b) => ifBoth(numberOf(a), lengthOfValue(b), (x, y) => x === y),
  },
  { about: "is at most", holds: (a, b) => ifBoth(numberOf(a), numberOf(b), (x, y) => x <= y) },
  {
    about: "is as long as",
    holds: (a, b) => ifBoth(lengthOfValue(a), lengthOfValue(b), (x, y) => x === y),
  },
];

/** All the `calls` must have the same key. */
export function learnSignature(calls: Call[], hints: Hints): Signature {
  const [model] = calls as [Call];
  const places = model.args.map((_, at) => at);
  const patterns = places.map((at) =>
    learnValues(
      calls.map(({ args }) => args[at] as Value),
      hints,
    ),
  );
  const kept = places
    .flatMap((a) =>
      places.flatMap((b) => (a === b ? [] : relations.map((relation) => ({ a, b, relation })))),
    )
    .map(({ a, b, relation }) => ({
      text: `argument ${a + 1} ${relation.about} argument ${b + 1}`,
      holds: ({ args }: Call) => relation.holds(args[a] as Value, args[b] as Value),
    }))
    .filter(({ holds }) => calls.every(holds));
  const newsIn = (call: Call) => [
    ...patterns.flatMap((pattern, at) =>
      atPlace(
        pattern.newsIn(call.args[at] as Value),
        `${model.name} ${at}`,
        places.length > 1 ? `argument ${at + 1}` : undefined,
      ),
    ),
    ...kept
      .filter(({ holds }) => !holds(call))
      .flatMap(({ text }) => news(distances.brokenRule, `in every test, ${text}, but not here`)),
  ];
  return {
    model,
    describe: () => [
      ...patterns.map((pattern, at) => `argument ${at + 1}: ${pattern.describe()}`),
      ...kept.map(({ text }) => text),
    ],
    newsIn,
    draw(dice) {
      const { random } = dice;
      for (let tries = 0; ; tries++) {
        // About a third of the new calls are a test's own call with some arguments redrawn.
        const own = random.chance(0.3) ? random.pick(calls) : undefined;
        const earlier = [...dice.earlier, ...(own?.args.flatMap((arg) => arg.items ?? []) ?? [])];
        const args = [...(own ?? model).args];
        for (const at of random.shuffled(places))
          if (!own || random.chance(0.5))
            args[at] = patterns[at]?.draw({ ...dice, earlier }) as Value;
        const call = { ...model, args };
        if (tries < 30 && newsIn(call).length > 0) continue;
        dice.earlier.push(...earlier.slice(dice.earlier.length));
        return call;
      }
    },
  };
}
