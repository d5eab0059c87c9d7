import { once } from "node:events";
import { readFileSync } from "node:fs";
import { GraderError } from "@goldleaf/base";
import { carryRubric, keepAddress, keptAddress, MarkedClass, newSecret, serve } from "#marking";
import { markingPagePath } from "./install.ts";
import type { Invocation } from "./invocation.ts";
import { printLine, tell, warn } from "./output.ts";
import { publishAgain, storeIn } from "./publish.ts";
import { tellError } from "./tell-error.ts";

const usualPort = 4653;

interface Flags {
  port?: number;
  rubric?: string;
  anonymous?: boolean;
  newAddress?: boolean;
}

export async function run({ signal }: Invocation, dir: string, flags: Flags) {
  storeIn(dir);
  const marked = new MarkedClass(dir);
  marked.read();
  if (flags.rubric !== undefined) tell(await carryRubric(flags.rubric, marked));

  const site = {
    marked,
    script: readFileSync(markingPagePath, "utf8"),
    isAnonymous: flags.anonymous,
    publish: (release: boolean) => publishAgain(dir, release, signal),
  };
  const kept = keptAddress(dir);
  const secret = (!flags.newAddress && kept?.secret) || newSecret();
  // `--port 0` asks for any free port, and the port that was used last time is preferred.
  const port = flags.port || (kept?.port ?? flags.port ?? usualPort);
  const server = await serve(site, { port, secret }, tellError).catch((error) => {
    if (error.code !== "EADDRINUSE" && error.code !== "EACCES") throw error;
    if (!flags.port) return serve(site, { port: 0, secret }, tellError);
    throw new GraderError(`port ${port} is not free; give another, or --port 0 for any free one`);
  });
  const hasMoved = kept !== undefined && !flags.port && server.port !== kept.port;
  if (hasMoved)
    warn(
      `port ${port} is in use, perhaps by another \`grade mark\`, so this address is not the usual one`,
    );
  keepAddress(dir, { secret, port: hasMoved ? port : server.port });
  printLine(`Open this address, and keep it to the course staff:\n\n  ${server.address}\n`);
  printLine(
    `From another computer, first run: ssh -N -L ${server.port}:127.0.0.1:${server.port} THIS-MACHINE`,
  );
  printLine("Each change is saved at once. Press Ctrl-C to stop.");
  if (!signal.aborted) await once(signal, "abort");
  await server.close();
  return 0;
}
