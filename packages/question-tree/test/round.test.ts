import { expect, test } from "vitest";
import { emptyTree, playRound } from "../src/index.ts";

const guess = (thing, no = null) => ({ text: `Is it ${thing}?`, yes: null, no });

function player(...replies) {
  const asked = [];
  const reply = (...prompt) => {
    asked.push(prompt.join(" / "));
    if (replies.length === 0) throw new Error("no more answers");
    return replies.shift();
  };
  return { asked, answer: reply, nameThing: () => reply("thing"), distinguish: reply };
}

test("an empty category learns its first thing without a question", async () => {
  const tree = emptyTree();
  expect(await playRound(tree, "mineral", player("salt"))).toBe("learnt");
  expect(tree).toEqual({ animal: null, vegetable: null, mineral: guess("salt") });
});

test("a wrong guess becomes a question: yes for the new thing, no for the old", async () => {
  const tree = { ...emptyTree(), animal: guess("a cat") };
  expect(await playRound(tree, "animal", player(false, "a cow", "Moo?"))).toBe("learnt");
  expect(tree.animal).toEqual({ text: "Moo?", yes: guess("a cow"), no: guess("a cat") });

  const second = player(true, true);
  expect(await playRound(tree, "animal", second)).toBe("guessed");
  expect(second.asked).toEqual(["Moo?", "Is it a cow?"]);
});

test("a chain of guesses is tried to its end, and learns there", async () => {
  const tree = { ...emptyTree(), animal: guess("a cat", guess("a dog")) };
  const answers = player(false, false, "a cow", "Moo?");
  await playRound(tree, "animal", answers);
  expect(answers.asked).toEqual(["Is it a cat?", "Is it a dog?", "thing", "a cow / Is it a dog?"]);
  const learnt = { text: "Moo?", yes: guess("a cow"), no: guess("a dog") };
  expect(tree.animal).toEqual(guess("a cat", learnt));
});

test("a round that is broken off changes nothing", async () => {
  const tree = { ...emptyTree(), animal: guess("a cat") };
  await expect(playRound(tree, "animal", player(false, "a cow"))).rejects.toThrow("no more");
  expect(tree.animal).toEqual(guess("a cat"));
});
