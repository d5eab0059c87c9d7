// The grader's end of the channel to a runner.
import { type ChildProcess, spawn } from "node:child_process";
import type { Writable } from "node:stream";
import type { Host } from "./machine.ts";
import type { Printed, Reply, Request } from "./protocol.ts";

export interface Connection {
  /** A request is lost only if the runner has ended, and `ended` then gives the reason. */
  send(request: Request): void;
  listen(listener: (message: Reply | Printed) => void): void;
  /** Closes the channel, after which the runner cleans up and exits. */
  close(): void;
  kill(): void;
  /** Resolves once the runner has ended, with its stderr or with why it could not start. */
  ended: Promise<string>;
}

/** Starts a runner on this machine. `command` reads the `inputs` from the descriptors 3, 4 and so on. */
export function connectOverIpc(host: Host, command: string[], inputs: string[] = []): Connection {
  const [file = "", ...args] = command;
  // A class starts a runner for each student, and execa would take a fifth of the grader's time.
  const child = spawn(file, args, {
    serialization: "advanced",
    stdio: ["ignore", "ignore", "pipe", ...inputs.map(() => "pipe" as const), "ipc"],
    env: { PATH: host.env.PATH },
    // Ctrl-C must not kill the runner. It cleans up and exits by itself when its channel closes.
    detached: true,
  });
  for (const [at, text] of inputs.entries())
    (child.stdio?.[3 + at] as Writable | undefined)?.on("error", () => {}).end(text);
  return {
    send: (request) => void (child.connected && child.send(request, () => {})),
    listen: (listener) => void child.on("message", listener),
    close: () => void (child.connected && child.disconnect()),
    kill: () => void child.kill("SIGKILL"),
    ended: lastWordsOf(child),
  };
}

export function lastWordsOf(child: ChildProcess): Promise<string> {
  let said = "";
  child.stderr?.on("data", (chunk) => {
    said = (said + chunk).slice(-4000);
  });
  const exited = new Promise((resolve) => child.once("exit", resolve));
  const drained = new Promise((resolve) => child.stderr?.once("close", resolve));
  return new Promise((resolve) => {
    child.on("error", (error) => resolve(error.message));
    void Promise.all([exited, drained]).then(() => resolve(said.trim()));
  });
}
