#!/usr/bin/env node
import { parseArgs } from "node:util";
import { print, runProgram, UsageError } from "@goldleaf/cli-io";
import manifest from "../package.json" with { type: "json" };
import { transcript } from "./game.ts";
import { readHand } from "./hand.ts";

const help = `Usage: game ALICE BOB

Plays the card game. ALICE and BOB are files with one card a line, such as "h 10".

Example:
  game alice.txt bob.txt
`;

function main(args: string[]): string {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { help: { type: "boolean", short: "h" }, version: { type: "boolean" } },
  });
  if (values.help) return help;
  if (values.version) return `${manifest.version}\n`;

  const [alice, bob, extra] = positionals;
  if (alice === undefined || bob === undefined || extra !== undefined) {
    throw new UsageError(`expected two files, Alice's and Bob's, but got ${positionals.length}`);
  }
  return transcript(readHand(alice), readHand(bob));
}

void runProgram("game", () => print(main(process.argv.slice(2))));
