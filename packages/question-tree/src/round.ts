import { type Category, isGuess, type QuestionNode, type QuestionTree } from "./tree.ts";

/** Whoever answers. A round does no input or output of its own. */
export interface Player {
  /** Answers a question or a guess: true for "yes". */
  answer(text: string): boolean | Promise<boolean>;
  /** Names the thing, with its article: "a cow". */
  nameThing(): string | Promise<string>;
  /** Gives a question whose answer is "yes" for `thing` and "no" for the wrong guess. */
  distinguish(thing: string, wrongGuess: string): string | Promise<string>;
}

export type RoundResult = "guessed" | "learnt";

/**
 * Plays one round. The tree changes only after the player's last answer, so a round that is broken
 * off leaves it as it was.
 */
export async function playRound(
  tree: QuestionTree,
  category: Category,
  player: Player,
): Promise<RoundResult> {
  let node = tree[category];
  if (node === null) {
    tree[category] = guessOf(await player.nameThing());
    return "learnt";
  }

  while (true) {
    const saidYes = await player.answer(node.text);
    if (saidYes && isGuess(node)) return "guessed";
    const next: QuestionNode | null = saidYes ? node.yes : node.no;
    if (next === null) break;
    node = next;
  }

  // The last guess was wrong. Its node becomes the new question, so its parent needs no change.
  const thing = await player.nameThing();
  const question = await player.distinguish(thing, node.text);
  node.no = { text: node.text, yes: null, no: null };
  node.yes = guessOf(thing);
  node.text = question;
  return "learnt";
}

function guessOf(thing: string): QuestionNode {
  return { text: `Is it ${thing}?`, yes: null, no: null };
}
