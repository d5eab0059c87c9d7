import type { Random } from "@goldleaf/cli-io/generate";
import { type Category, categories, emptyTree, isGuess } from "@goldleaf/question-tree";
import { recordRound, type Script, type Step } from "../script/script.ts";
import type { Plan, Shape } from "./plans.ts";
import { Texts } from "./texts.ts";

/** Every game ends with a right guess in each of its categories, and then a save. */
export async function buildGame(plan: Plan, random: Random): Promise<Script> {
  const tree = emptyTree();
  const texts = new Texts(plan.texts, random);
  const played = random.shuffle(categories).slice(0, plan.categories);
  const inTurn = (index: number) => played[index % played.length] as Category;

  function play(category: Category, guess: "right" | "wrong") {
    let [node, depth] = [tree[category], 0];
    return recordRound(tree, category, {
      answer() {
        if (node === null || isGuess(node)) return guess === "right";
        const isYes = goesYes(plan.shape, depth++, random);
        node = isYes ? node.yes : node.no;
        return isYes;
      },
      nameThing: () => texts.thing(category),
      distinguish: () => texts.question(),
    });
  }

  // The loaded file is what an earlier game would have saved.
  for (let index = 0; index < plan.loaded; index++) await play(inTurn(index), "wrong");
  const loaded = structuredClone(tree);

  const steps: Step[] = [];
  for (let index = 0; index < plan.taught; index++) {
    steps.push(await play(inTurn(index), "wrong"));
    if (random.int(1, 3) === 1) steps.push(await play(inTurn(index), "right"));
  }
  for (const category of played) steps.push(await play(category, "right"));
  for (let saves = 0; saves < plan.earlySaves; saves++) {
    steps.splice(random.int(0, steps.length), 0, "save");
  }
  return { loaded, steps: [...steps, "save"] };
}

function goesYes(shape: Shape, depth: number, random: Random): boolean {
  if (shape === "bushy") return random.int(0, 1) === 0;
  return shape === "zigzag" ? depth % 2 === 0 : shape === "yes";
}
