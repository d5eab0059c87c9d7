import type { Random } from "@goldleaf/cli-io/generate";
import type { Category } from "@goldleaf/question-tree";

export type TextStyle = "plain" | "long" | "punctuated";

const list = (text: string) => text.split(", ");
const pairs = (firsts: string[], seconds: string[]) =>
  firsts.flatMap((first) => seconds.map((second) => `${first} ${second}`));

// Each text is an unlikely pair of phrases, so that a student's prompt will not use it as an example.
const adjectives = list("a dusty, a pale, a tiny, an odd, a shiny, a striped, an ancient, a Welsh");
const nouns: Record<Category, string[]> = {
  animal: list("yak, newt, heron, otter, moth, crab, gecko, wombat"),
  vegetable: list("turnip, fern, radish, cactus, marrow, lentil, yam, nettle"),
  mineral: list("pebble, opal, flint, geode, garnet, nugget, slate, agate"),
};
const openings = list(
  "Does it hum, Does it glow, Does it shrink, Can it float, Can it hide, Will it keep, " +
    "Is it found, Is it sold, Would you want it, Have you seen it",
);
const places = list(
  "at dusk, in fog, near Perth, on ice, in March, by a pond, under a shed, in a jar, " +
    "on a roof, after rain, at a fair, in a cave",
);
const longEndings = [
  " of the sort that a patient traveller might come across after walking for many days",
  " as it is described at great length in the second volume of the old encyclopedia, somewhere near the back of the book",
  " according to the people who have spent the better part of their lives looking into such things",
];
const punctuatedEndings = [
  " (T: as in tall)",
  " (N: as in north)",
  ": the usual way",
  ' with a tag that reads "N:"',
  ' with a tag that reads "T: N:"',
  " (why? who knows)",
  ", if it's 5 o'clock",
];

/** The things and questions of one game. None comes twice, and none is a part of another. */
export class Texts {
  readonly #things: Record<Category, string[]>;
  readonly #questions: string[];

  constructor(style: TextStyle, random: Random) {
    const endings = { plain: [""], long: longEndings, punctuated: punctuatedEndings }[style];
    // The endings come in turn, so that a few texts are sure to show them all.
    const styled = (texts: string[]) => {
      const order = random.shuffle(endings);
      return random.shuffle(texts).map((text, index) => text + order[index % order.length]);
    };
    const things = (category: Category) => styled(pairs(adjectives, nouns[category]));
    this.#things = {
      animal: things("animal"),
      vegetable: things("vegetable"),
      mineral: things("mineral"),
    };
    this.#questions = styled(pairs(openings, places));
  }

  thing(category: Category): string {
    return take(this.#things[category]);
  }

  question(): string {
    return `${take(this.#questions)}?`;
  }
}

function take(texts: string[]): string {
  const text = texts.pop();
  if (text === undefined) throw new RangeError("a plan needs more texts than there are");
  return text;
}
