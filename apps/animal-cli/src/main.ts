#!/usr/bin/env node
import { parseArgs } from "node:util";
import { print, runProgram, UsageError } from "@goldleaf/cli-io";
import manifest from "../package.json" with { type: "json" };
import { Console } from "./console.ts";
import { DataFile } from "./data-file.ts";
import { converse } from "./dialogue.ts";

const help = `Usage: animal [--data FILE]

Guesses what you are thinking of, and learns when it is wrong.
FILE holds the saved game. It is ./animalData unless given, and need not exist yet.

Examples:
  animal
  animal --data zoo < answers.txt
`;

void runProgram("animal", async () => {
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
  if (positionals.length > 0) throw new UsageError(`unexpected argument "${positionals[0]}"`);
  if (values.data === "") throw new UsageError("--data needs the name of a file");

  const file = new DataFile(values.data);
  const io = new Console();
  try {
    if (!(await converse(file, io))) process.exitCode = 1;
  } finally {
    io.close();
  }
});
