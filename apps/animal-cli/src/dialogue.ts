import { UserError } from "@goldleaf/cli-io";
import { categories, type Player, playRound } from "@goldleaf/question-tree";
import { type Console, EndOfInput, Interrupted } from "./console.ts";
import type { DataFile } from "./data-file.ts";

export const menu = [...categories, "save", "quit"] as const;
export const greatLine = "GREAT! LET'S PLAY AGAIN";
const saveQuestion = "Save what I have learnt?";

/**
 * Plays until `quit`. Returns false if the input ended early or the last save failed.
 * After Ctrl-C it offers to save, and then throws `Interrupted`.
 */
export async function converse(file: DataFile, io: Console): Promise<boolean> {
  const player: Player = {
    answer: async (text) => (await io.getAnswer(text, "yes no")) === 0,
    nameThing: () => io.getText('I give up. What is it? (with its article, as in "an owl")'),
    distinguish: (thing) =>
      io.getText(`Give me a question that is true of ${thing}, but not of my guess:`),
  };
  let unsaved = false;
  let saveFailed = false;

  async function trySave(): Promise<boolean> {
    saveFailed = !(await save(file, io));
    unsaved &&= saveFailed;
    return !saveFailed;
  }

  /** Returns false if a person asked to save and the save failed. They then go back to the menu. */
  async function mayQuit(): Promise<boolean> {
    if (!unsaved) return true;
    if (io.isPerson) return !(await player.answer(saveQuestion)) || trySave();
    io.warn("Quit without saving what was learnt.");
    return true;
  }

  /** A second Ctrl-C, or the end of the input, counts as a no. */
  async function saveBeforeLeaving(): Promise<void> {
    try {
      if (unsaved && io.isPerson && (await player.answer(saveQuestion))) await trySave();
    } catch (error) {
      if (!(error instanceof Interrupted || error instanceof EndOfInput)) throw error;
    }
    if (unsaved) io.warn("Stopped without saving what was learnt.");
  }

  try {
    while (true) {
      const place = await io.getAnswer("Think of something. What kind?", menu.join(" "));
      const choice = menu[place] as (typeof menu)[number];
      if (choice === "quit") {
        if (await mayQuit()) return !saveFailed;
      } else if (choice === "save") {
        await trySave();
      } else if ((await playRound(file.tree, choice, player)) === "learnt") {
        unsaved = true;
      } else {
        io.say(greatLine);
      }
    }
  } catch (error) {
    if (error instanceof Interrupted) await saveBeforeLeaving();
    if (!(error instanceof EndOfInput)) throw error;
    if (io.isPerson) io.say("");
    io.warn(`The input ended before "quit"${unsaved ? "; what was learnt is not saved" : ""}.`);
    return false;
  }
}

async function save(file: DataFile, io: Console): Promise<boolean> {
  try {
    const { path, insteadOf } = await file.save();
    if (insteadOf !== undefined) {
      io.warn(`${insteadOf} has changed since you loaded it, so your game is kept in ${path}.`);
    }
    io.say(`Saved to ${path}.`);
    return true;
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    io.warn(error.message);
    return false;
  }
}
