// The runner's entry: answers the grader's requests, and cleans up when the grader is gone.
import { setFlagsFromString } from "node:v8";
import { reasonOf } from "@goldleaf/base";
import type { Printed, Reply, Request } from "../protocol.ts";
import { serve } from "./channel.ts";
import { Runner } from "./runner.ts";

// Expected errors, such as EAGAIN on an empty pipe, occur in every run. Stack traces only slow it.
Error.stackTraceLimit = 0;

// A small Node forks faster, and a runner forks once a case.
setFlagsFromString("--semi-space-growth-factor=1");
// The runner spends its time in system calls, and ends too soon to gain from the optimising compiler.
setFlagsFromString("--no-opt");

let runner: Runner | undefined;
let setupError = "the runner was not set up";

async function answer(request: Request, reply: (message: Reply | Printed) => void) {
  try {
    if ("setup" in request) runner = new Runner(request.setup, request.tree);
    else if ("tree" in request) runner?.replaceFiles(request.tree);
    else if ("peer" in request) runner?.answer(request.peer);
    else
      reply(
        runner
          ? await runner.run(request.job, (printed) => reply({ printed }))
          : { error: setupError },
      );
  } catch (error) {
    if ("setup" in request) setupError = reasonOf(error);
    else reply({ error: reasonOf(error) });
  }
}

function stop(): void {
  // When a sandbox's first process exits, the kernel ends the others and frees its files.
  if (process.pid !== 1) runner?.close();
  process.exit(0);
}

void serve(answer, stop);
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
  process.on(signal, () => process.pid === 1 || stop());
}
// Without a listener, this signal would open Node's debugger to the program.
process.on("SIGUSR1", () => {});
