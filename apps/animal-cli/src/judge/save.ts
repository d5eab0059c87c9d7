// `animal judge-save`: compares the saved file byte for byte, and says where in the tree it differs.
import { existsSync, readFileSync } from "node:fs";
import { dataFileName } from "../script/script.ts";
import { count, quote } from "../words.ts";
import { type Judged, runChecker } from "./checker.ts";
import { describeNodeMistake, placesOf } from "./describe-save.ts";

export const run = (args: string[]) => runChecker(args, findMistake);

function findMistake({ golden, output }: Judged): string | undefined {
  if (output.equals(golden)) return undefined;
  if (output.length === 0) return "Your animalData is empty. It should hold all three trees.";
  if (existsSync(dataFileName) && readFileSync(dataFileName).equals(output)) {
    const reason = describeFirstDifference(`${golden}`, `${output}`);
    return `Your animalData is the same as before the game. ${reason}`;
  }
  return describeFirstDifference(`${golden}`, `${output}`);
}

function describeFirstDifference(golden: string, output: string): string {
  const [expected, actual] = [linesOf(golden), linesOf(output)];
  const at = expected.findIndex((line, index) => line !== actual[index]);
  if (at === -1 && actual.length > expected.length) {
    const extra = count(actual.length - expected.length, "more line");
    const first = quote(actual[expected.length] ?? "");
    return `All three trees end at line ${expected.length}, but your animalData has ${extra}, from ${first} on.`;
  }
  if (at === -1) {
    return golden.endsWith("\n") === output.endsWith("\n")
      ? "The trees look right, but your animalData is not in the same encoding."
      : `The trees are right, but line ${expected.length}, the last, should ${golden.endsWith("\n") ? "" : "not "}end with a newline.`;
  }

  const [wanted = "", got] = [expected[at], actual[at]];
  const byLine = `Line ${at + 1} should be ${quote(wanted)}, but ${got === undefined ? "is missing" : `is ${quote(got)}`}.`;
  const place = placesOf(golden)[at];
  return place ? `${describeNodeMistake(place, wanted, got)} ${byLine}` : byLine;
}

const linesOf = (text: string) => text.replace(/\n$/, "").split("\n");
