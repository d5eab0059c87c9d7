// Styles make the random choices for a document. Each document gets its own tendencies, such as few
// different values or few commands.
import type { Random } from "../random.ts";
import type { Either, Field, Form, Range } from "../shape/form.ts";
import { drawIn } from "../shape/values/number.ts";
import type { Style } from "./draw.ts";

const isWithin = (field: Field, range: Range | undefined, text: string): boolean =>
  field.accepts(text) && (!range || (Number(text) >= range.low && Number(text) <= range.high));

/** `scale` goes from 0 for the smallest documents to 1 for the largest. */
export function randomStyle(random: Random, scale: number, wide: boolean): Style {
  const reuse = random.pick([0, 0.15, 0.15, 0.4, 0.7]);
  const edginess = random.pick([0, 0, 0.15, 0.5]);
  const valueScale = random.pick([0, scale, 1]);
  const sign = random.pick([0, 0, 0, 0, -1, 1]);
  const favourites = new Map<Either, Form[]>();
  const usual = new Map<Field, string>();
  const lopsided = random.pick([0, 0, 0.7]);

  function fresh(field: Field, range: Range | undefined): string {
    if (random.chance(edginess)) return random.pick(field.edges(wide)) ?? "";
    const isNarrowed = range && (range.low !== field.range?.low || range.high !== field.range.high);
    if (isNarrowed)
      return range.write(
        range.low + range.step * random.int(0, Math.round((range.high - range.low) / range.step)),
      );
    const text = field.draw(random, valueScale, wide && random.chance(0.5));
    const flipped = range?.write(-Number(text)) ?? text;
    return Math.sign(Number(text)) === -sign && field.accepts(flipped) ? flipped : text;
  }

  return {
    size: (least, most) =>
      random.chance(scale / 4)
        ? most
        : random.int(least, Math.min(most, least + 3 + Math.ceil(scale * (most - least)))),
    value(field, range, earlier) {
      if (field.isChoice) {
        usual.set(field, usual.get(field) ?? field.draw(random, scale, false));
        return random.chance(lopsided)
          ? (usual.get(field) as string)
          : field.draw(random, scale, false);
      }
      for (let tries = 0; tries < 6; tries++) {
        const again = earlier.length > 0 && random.chance(reuse) ? random.pick(earlier) : undefined;
        const text =
          again === undefined
            ? fresh(field, range)
            : random.chance(0.8)
              ? again
              : nudged(field, again, random);
        if (isWithin(field, range, text) || (wide && again === undefined)) return text;
      }
      return range ? range.write(drawIn(range, random, scale)) : field.draw(random, scale, false);
    },
    option(form) {
      // A run of pushes reaches states that an even mix of pushes and pops never does.
      const weighted = () =>
        form.options.flatMap((option) => Array<Form>(random.pick([1, 1, 3, 8])).fill(option));
      if (!favourites.has(form) || random.chance(0.1)) favourites.set(form, weighted());
      return random.pick(favourites.get(form) as Form[]);
    },
  };
}

const nudged = (field: Field, text: string, random: Random) =>
  field.accepts(text) ? field.nudge(text, random) : text;
