#!/usr/bin/env node
import { parseArgs } from "node:util";
import { print, runProgram, UsageError } from "@goldleaf/cli-io";
import manifest from "../package.json" with { type: "json" };
import { transcript } from "./game.ts";
import { readHand } from "./hand.ts";

const help = `Usage: game [--trees] ALICE BOB
       game deal --seed TEXT [--count N] --out DIR

Plays the card game. ALICE and BOB are files with one card a line, such as "h 10".

  --trees   also draw both trees before each pick, and name each delete
  deal      write N pairs of hands (default 200) into the new or empty folder DIR

Examples:
  game alice.txt bob.txt
  game --trees alice.txt bob.txt
  game deal --seed week3 --out deals
`;

// What a plain game does not need is loaded only when it is asked for.
async function main(args: string[]): Promise<string> {
  if (args.includes("--help") || args.includes("-h")) return help;
  if (args[0] === "deal") return (await import("./deal/command.ts")).deal(args.slice(1));

  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { trees: { type: "boolean" }, version: { type: "boolean" } },
  });
  if (values.version) return `${manifest.version}\n`;
  const [alice, bob, extra] = positionals;
  if (alice === undefined || bob === undefined || extra !== undefined) {
    throw new UsageError(`expected two files, Alice's and Bob's, but got ${positionals.length}`);
  }
  const render = values.trees ? (await import("./trees/explain.ts")).explain : transcript;
  return render(readHand(alice), readHand(bob));
}

void runProgram("game", async () => print(await main(process.argv.slice(2))));
