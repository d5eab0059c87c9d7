#!/usr/bin/env node
// The one exit point: it tells an expected error from a bug, and leaves nothing running.
import { constants } from "node:os";
import { CommanderError } from "commander";
import { isExpected, reasonOf } from "./base/errors.ts";
import { runCli } from "./commands/cli.ts";
import { tell } from "./commands/output.ts";
import { closeAllBoxes } from "./run/box.ts";

async function exit(status: number): Promise<void> {
  await closeAllBoxes();
  const flushed = (stream: NodeJS.WriteStream) => new Promise((done) => stream.write("", done));
  await Promise.all([process.stdout, process.stderr].map(flushed));
  process.exit(status);
}

function statusOf(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  tell(
    isExpected(error) ? reasonOf(error) : `This is a bug in Goldleaf:\n${(error as Error).stack}`,
  );
  return 2;
}

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  process.on(signal, () => exit(128 + constants.signals[signal]));
}
process.on("uncaughtException", (error) => exit(statusOf(error)));
// A reader that has seen enough, such as `head`, is no error.
process.stdout.on(
  "error",
  (error: NodeJS.ErrnoException) => error.code === "EPIPE" || exit(statusOf(error)),
);

void runCli(process.argv.slice(2)).catch(statusOf).then(exit);
