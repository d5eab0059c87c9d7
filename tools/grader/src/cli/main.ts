// The one exit point: however a command ends, it leaves nothing running.
import { constants } from "node:os";
import { setTimeout } from "node:timers/promises";
import { openThisMachine } from "./machine.ts";
import { tellError } from "./tell-error.ts";
import { runVerb } from "./verbs.ts";

/** After an abort, the verb has this long to end its programs and remove their folders. */
const cleanUpMs = 10_000;

const controller = new AbortController();
const finished = runVerb(process.argv.slice(2), {
  signal: controller.signal,
  openMachine: openThisMachine,
});

async function exit(status: number): Promise<void> {
  const flushed = (stream: NodeJS.WriteStream) => new Promise((done) => stream.write("", done));
  await Promise.all([process.stdout, process.stderr].map(flushed));
  process.exit(status);
}

async function abort(status: number): Promise<void> {
  controller.abort();
  await Promise.race([finished.catch(() => {}), setTimeout(cleanUpMs)]);
  await exit(status);
}

async function report(error: unknown): Promise<number> {
  if (controller.signal.aborted) return 2;
  return tellError(error);
}

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  process.on(signal, () => abort(128 + constants.signals[signal]));
}
process.on("uncaughtException", (error) => report(error).then(abort));
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader that has seen enough, such as `head`, is no error.
  if (error.code !== "EPIPE") void report(error).then(abort);
});

void finished.catch(report).then(async (status) => controller.signal.aborted || exit(status));
