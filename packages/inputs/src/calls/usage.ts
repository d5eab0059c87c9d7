// How the tests use one function, or one class. New scripts use it in the same way.
import { count, groupBy } from "@goldleaf/base";
import { distinct } from "../distinct.ts";
import { distances, type News, news, withoutRepeats } from "../news.ts";
import type { Random } from "../random.ts";
import type { Hints } from "../shape/hints.ts";
import { mostOf } from "../shape/samples.ts";
import { type Call, keyOfCall, keyOfValue, type Script, scalarsIn } from "./call.ts";
import { learnSignature, type Signature } from "./signature.ts";
import { smallScripts } from "./small-scripts.ts";

/** Scripts with the same key belong to one usage. */
export const keyOfScript = ([first]: Script): string =>
  first?.kind === "new" ? first.owner : keyOfCall(first as Call);

const maxSteps = 14;

export class Usage {
  readonly #scripts: Script[];
  readonly #isLegal: (call: Call) => boolean;
  readonly #signatures: Map<string, Signature>;
  /** For each call's key, the keys of the calls that some test makes right after it. */
  readonly #next = new Map<string, string[]>();
  /**
   * Records the methods whose first argument is always a value that the object was given before (true),
   * or never is (false).
   */
  readonly #isKnown = new Map<string, boolean>();

  /**
   * `isLegal` is true of calls that return. A call that raises may have been given wrong arguments on
   * purpose.
   */
  constructor(scripts: Script[], isLegal: (call: Call) => boolean, hints: Hints) {
    this.#scripts = scripts;
    this.#isLegal = isLegal;
    const byKey = groupBy(scripts.flat().filter(isLegal), keyOfCall);
    this.#signatures = new Map(
      [...byKey].map(([key, calls]) => [key, learnSignature(calls, hints)]),
    );
    const pairs = scripts.flatMap((script) =>
      script.slice(1).map((call, at) => [keyOfCall(script[at] as Call), keyOfCall(call)] as const),
    );
    for (const [key, same] of groupBy(pairs, ([first]) => first))
      this.#next.set(
        key,
        distinct(same.map(([, second]) => second)).filter((follower) =>
          this.#signatures.has(follower),
        ),
      );
    const uses = scripts.flatMap((script) =>
      script.flatMap((call, at) =>
        call.kind === "method" && call.args.length > 0 && isLegal(call)
          ? [{ call, isKnown: isKnownAt(script, at) }]
          : [],
      ),
    );
    for (const [key, same] of groupBy(uses, ({ call }) => keyOfCall(call)))
      if (distinct(same.map(({ isKnown }) => isKnown)).length === 1)
        this.#isKnown.set(key, same[0]?.isKnown === true);
  }

  get isEmpty(): boolean {
    return !this.#scripts.some(([first]) => this.#signatures.has(keyOfCall(first as Call)));
  }

  get scripts(): Script[] {
    return this.#scripts;
  }

  get smallScripts(): Script[] {
    return smallScripts(this.#scripts, this.#isLegal);
  }

  /** `nameOf` gives a call as its language writes it. */
  describe(nameOf: (call: Call) => string): string[] {
    const own = [...this.#signatures].flatMap(([key, { model, describe }]) => {
      const known = this.#isKnown.get(key);
      const lines = [
        ...describe(),
        ...(known === undefined
          ? []
          : [
              `argument 1 is ${known ? "one that the object has been given" : "new to the object"}`,
            ]),
      ];
      return [
        `${nameOf(model)}${lines.length > 0 ? ":" : ""}`,
        ...lines.map((line) => `  ${line}`),
      ];
    });
    return this.#next.size > 0
      ? [
          ...own,
          `up to ${count(this.#longest - 1, "method")} in a row, each after one that it follows in some test`,
        ]
      : own;
  }

  get #longest(): number {
    return Math.min(maxSteps, Math.max(8, mostOf(this.#scripts.map(({ length }) => length))));
  }

  newsIn(script: Script): News[] {
    return withoutRepeats(
      script.flatMap((call, at) => {
        const [key, before] = [keyOfCall(call), script[at - 1]];
        const known = this.#isKnown.get(key);
        return [
          ...(this.#signatures.get(key)?.newsIn(call) ??
            news(distances.brokenRule, "a call that returns in no test")),
          ...(before && !this.#next.get(keyOfCall(before))?.includes(key)
            ? news(
                distances.orderOfCalls,
                `${call.name} after ${before.name}`,
                `${call.name} right after ${before.kind === "new" ? "the constructor" : before.name}`,
              )
            : []),
          ...(known !== undefined && known !== isKnownAt(script, at)
            ? news(
                known ? distances.otherKind : distances.tie,
                known
                  ? "a value that the object was never given"
                  : "a value that the object has already",
              )
            : []),
        ];
      }),
    );
  }

  /**
   * Draws a new script. With `isFree`, any method may follow any other. The script may still break a
   * rule, which `newsIn` detects.
   */
  draw(random: Random, scale: number, isFree = false): Script {
    const dice = { random, scale, earlier: [], reuse: random.pick([0, 0.2, 0.5, 0.7]) };
    const firsts = this.#scripts
      .map(([first]) => keyOfCall(first as Call))
      .filter((key) => this.#signatures.has(key));
    const methods = [...this.#signatures]
      .filter(([, { model }]) => model.kind === "method" || model.kind === "get")
      .map(([key]) => key);
    const script: Script = [];
    const length = random.int(2, 3 + Math.ceil(scale * (this.#longest - 3)));
    for (
      let key: string | undefined = random.pick(firsts);
      key !== undefined && script.length < length;
    ) {
      const signature = this.#signatures.get(key) as Signature;
      const known = this.#isKnown.get(key);
      for (let tries = 0; ; tries++) {
        script.push(
          signature.draw({
            ...dice,
            reuse: known ? 0.9 : known === false && !isFree ? 0 : dice.reuse,
          }),
        );
        if (
          isFree ||
          known === undefined ||
          known === isKnownAt(script, script.length - 1) ||
          tries === 8
        )
          break;
        script.pop();
      }
      key = random.pick(isFree ? methods : (this.#next.get(key) ?? []));
    }
    return script;
  }
}

function isKnownAt(script: Script, at: number): boolean {
  const [first] = script[at]?.args ?? [];
  const given = scalarsIn(script.slice(0, at).flatMap(({ args }) => args));
  return first !== undefined && given.some((value) => keyOfValue(value) === keyOfValue(first));
}
