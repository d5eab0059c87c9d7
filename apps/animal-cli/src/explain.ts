// `animal explain`: draws the tree that each round meets, with the path that its answers take.
import { buffer } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { print, printable } from "@goldleaf/cli-io";
import type { QuestionNode } from "@goldleaf/question-tree";
import { guessText } from "./nodes.ts";
import { readScript } from "./script/read.ts";
import { replayRound } from "./script/replay.ts";
import { type Round, roundsOf } from "./script/script.ts";
import { drawNodes, drawTree } from "./show.ts";
import { yesOrNo } from "./words.ts";

/** The rounds before these last ones get a line each, and no drawing. */
const drawnRounds = 2;

export async function run(args: string[]): Promise<void> {
  parseArgs({ args });
  const script = await readScript(await buffer(process.stdin));
  const [tree, rounds] = [script.loaded, roundsOf(script)];
  const lines: string[] = [];
  for (const [index, round] of rounds.entries()) {
    const root = tree[round.category];
    lines.push(printable(`Round ${index + 1}, ${round.category}: ${outcomeOf(round)}`));
    if (index >= rounds.length - drawnRounds)
      lines.push(...drawNodes(root, answersOn(root, round)));
    await replayRound(tree, round);
  }
  // A last round that learns nothing has already shown its part of the final tree.
  const last = rounds.at(-1);
  if (last === undefined || last.thing !== undefined) {
    // The last two lines are left out. They are a blank line and the count of things and questions.
    lines.push("The tree at the end:", ...[...drawTree(tree)].slice(0, -2));
  }
  print(`${lines.join("\n")}\n`);
}

function outcomeOf({ thing, question }: Round): string {
  if (thing === undefined) return "the guess is right.";
  if (question === undefined) return `nothing is known yet, so it learns "${guessText(thing)}"`;
  return `the guess is wrong, so "${question}" takes its place.`;
}

function answersOn(root: QuestionNode | null, { path }: Round): Map<QuestionNode, string> {
  const notes = new Map<QuestionNode, string>();
  let node = root;
  for (const { isYes } of path) {
    if (node === null) break;
    notes.set(node, `  ◀ ${yesOrNo(isYes)}`);
    node = isYes ? node.yes : node.no;
  }
  return notes;
}
