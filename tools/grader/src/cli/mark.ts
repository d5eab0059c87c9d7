import { once } from "node:events";
import { readFileSync } from "node:fs";
import { GraderError } from "@goldleaf/base";
import { carryRubric, MarkedClass, serve } from "#marking";
import { markingPagePath } from "./install.ts";
import type { Invocation } from "./invocation.ts";
import { printLine, tell } from "./output.ts";
import { publishAgain, storeIn } from "./publish.ts";
import { tellError } from "./tell-error.ts";

/** With the same port each time, a page can hand its unsaved edits to the next one. */
const usualPort = 4653;

export async function run(
  { signal }: Invocation,
  dir: string,
  flags: { port?: number; rubric?: string },
) {
  storeIn(dir);
  const marked = new MarkedClass(dir);
  marked.read();
  if (flags.rubric !== undefined) tell(await carryRubric(flags.rubric, marked));

  const site = {
    marked,
    script: readFileSync(markingPagePath, "utf8"),
    publish: (release: boolean) => publishAgain(dir, release, signal),
  };
  const server = await serve(site, flags.port ?? usualPort, tellError).catch((error) => {
    if (error.code !== "EADDRINUSE" && error.code !== "EACCES") throw error;
    if (flags.port === undefined) return serve(site, 0, tellError);
    throw new GraderError(
      `port ${flags.port} is not free; give another, or --port 0 for any free one`,
    );
  });
  printLine(`Open this address, and keep it to the course staff:\n\n  ${server.address}\n`);
  printLine(
    `From another computer, first run: ssh -N -L ${server.port}:127.0.0.1:${server.port} THIS-MACHINE`,
  );
  printLine("Each change is saved at once. Press Ctrl-C to stop.");
  if (!signal.aborted) await once(signal, "abort");
  await server.close();
  return 0;
}
