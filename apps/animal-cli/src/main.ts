#!/usr/bin/env node
import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { print, runProgram, UsageError, UserError } from "@goldleaf/cli-io";
import manifest from "../package.json" with { type: "json" };
import { Console, Interrupted } from "./console.ts";
import { DataFile } from "./data-file.ts";
import { converse } from "./dialogue.ts";
import { drawTree } from "./show.ts";

const help = `Usage: animal [--data FILE]
       animal show [FILE]
       animal explain < ANSWERS
       animal generate --seed TEXT [--count N] --out DIR
       animal smaller --out DIR < ANSWERS
       animal judge-play|judge-save ANSWERS GOLDEN FEEDBACK_DIR < OUTPUT

Guesses what you are thinking of, and learns when it is wrong.
FILE holds the saved game. It is ./animalData unless given, and need not exist yet.
It is plain text, so you can fix a mistyped name or question in any editor.

  show         draw the tree, and count what it knows
  explain      draw the path that each round of ANSWERS takes through ./animalData
  generate     write N games (default 40) into the new or empty folder DIR

For the grader, in a folder with the game's animalData:
  smaller      write the game into DIR with rounds or subtrees left out, in several ways
  judge-play   judge what a program printed: exit status 42 if it is right, 43 if not
  judge-save   the same for the file that it saved

Examples:
  animal
  animal --data zoo < answers.txt
  animal show zoo
  animal generate --seed week3 --out games
`;

// What a plain game does not need is loaded only when it is asked for.
const commands = new Map<string, () => Promise<{ run(args: string[]): void | Promise<void> }>>([
  ["explain", () => import("./explain.ts")],
  ["generate", () => import("./generate/command.ts")],
  ["smaller", () => import("./smaller.ts")],
  ["judge-play", () => import("./judge/play.ts")],
  ["judge-save", () => import("./judge/save.ts")],
]);

function show(path: string): void {
  if (!existsSync(path)) throw new UserError(`${path}: no such file; play and save a game first`);
  let text = "";
  for (const line of drawTree(new DataFile(path).tree)) {
    text += `${line}\n`;
    if (text.length < 65_536) continue;
    print(text);
    text = "";
  }
  print(text);
}

void runProgram("animal", async () => {
  const [first = "", ...rest] = process.argv.slice(2);
  const load = commands.get(first);
  if (load && (rest.includes("--help") || rest.includes("-h"))) return print(help);
  if (load) return (await load()).run(rest);

  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      data: { type: "string", default: "animalData" },
      help: { type: "boolean", short: "h" },
      version: { type: "boolean" },
    },
  });
  if (values.help) return print(help);
  if (values.version) return print(`${manifest.version}\n`);
  const [verb, shown, extra] = positionals;
  const unexpected = verb === "show" ? extra : verb;
  if (unexpected !== undefined) throw new UsageError(`unexpected argument "${unexpected}"`);
  if (verb === "show") return show(shown ?? values.data);
  if (values.data === "") throw new UsageError("--data needs the name of a file");

  const file = new DataFile(values.data);
  const io = new Console();
  try {
    if (!(await converse(file, io))) process.exitCode = 1;
  } catch (error) {
    if (!(error instanceof Interrupted)) throw error;
    // Ending by the signal itself tells a shell script that started the game to stop too.
    // The libraries that save the file have listeners of their own, which would catch it.
    io.close();
    process.removeAllListeners("SIGINT");
    process.kill(process.pid, "SIGINT");
  } finally {
    io.close();
  }
});
