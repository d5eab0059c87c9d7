import { decode } from "@goldleaf/cli-io";
import { choiceOf, EndOfInput } from "../console.ts";
import { DataFile } from "../data-file.ts";
import { menu } from "../dialogue.ts";
import { dataFileName, recordRound, type Script, type Step } from "./script.ts";

/** Reads a player's answers as `animal` would, against ./animalData. A broken-off round is left out. */
export async function readScript(answers: Uint8Array): Promise<Script> {
  const lines = decode(answers)
    .split(/\r\n|\r|\n/)
    .values();
  function next<T>(accept: (line: string) => T | undefined): T {
    for (let line = lines.next(); !line.done; line = lines.next()) {
      const value = accept(line.value.trim());
      if (value !== undefined) return value;
    }
    throw new EndOfInput();
  }
  const choose = <T extends string>(choices: readonly T[]) =>
    next((line) => choiceOf(line, choices));
  const text = () => next((line) => line || undefined);
  const answer = () => choose(["yes", "no"]) === "yes";
  const player = { answer, nameThing: text, distinguish: text };

  const { tree } = new DataFile(dataFileName);
  const steps: Step[] = [];
  try {
    for (let choice = choose(menu); choice !== "quit"; choice = choose(menu)) {
      steps.push(choice === "save" ? choice : await recordRound(tree, choice, player));
    }
  } catch (error) {
    if (!(error instanceof EndOfInput)) throw error;
  }
  return { loaded: new DataFile(dataFileName).tree, steps };
}
