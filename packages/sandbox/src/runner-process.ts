import { type ChildProcess, spawn } from "node:child_process";
import type { Writable } from "node:stream";
import { GraderError, type Tree } from "@goldleaf/base";
import type { Job, Outcome, Talk } from "./job.ts";
import type { Launch } from "./level.ts";
import type { Host } from "./machine.ts";
import type { PeerRequest, Printed, Reply, Request } from "./protocol.ts";

/** A runner that is still silent this long after a job's own limit is killed. */
const patienceSeconds = 120;
const longestTimer = 2 ** 31 - 1;

/** The grader's end of one runner. */
export class RunnerProcess {
  readonly #child: ChildProcess;
  #settle: ((reply: Reply) => void) | undefined;
  #onPrinted: ((bytes: Buffer) => void) | undefined;
  /** Resolves with the reason, once the runner has ended. */
  readonly ended: Promise<string>;
  /** No further job may run here. */
  spent = false;

  constructor(host: Host, launch: Launch, tree: Tree) {
    const [file = "", ...args] = launch.command;
    const { inputs = [] } = launch;
    // A class starts a runner for each student, and execa would take a fifth of the grader's time.
    this.#child = spawn(file, args, {
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", ...inputs.map(() => "pipe" as const), "ipc"],
      env: { PATH: host.env.PATH },
      // Ctrl-C must not kill it: it cleans up, and exits when its channel closes.
      detached: true,
    });
    for (const [at, text] of inputs.entries())
      (this.#child.stdio?.[3 + at] as Writable | undefined)?.on("error", () => {}).end(text);
    this.#child.on("message", (given) => {
      const message = given as Reply | Printed;
      if ("printed" in message) this.#onPrinted?.(message.printed);
      else this.#settle?.(message);
    });
    this.ended = lastWordsOf(this.#child).then((said) => {
      launch.release?.();
      this.spent = true;
      const error = said || "the runner ended in mid-run";
      this.#settle?.({ error });
      return error;
    });
    this.#send({ setup: launch.setup, tree });
  }

  async run(job: Job, talk?: Talk): Promise<Outcome> {
    if (this.spent) throw new GraderError(await this.ended);
    const patience = Math.min((job.limits.wallSeconds + patienceSeconds) * 1000, longestTimer);
    const timer = setTimeout(() => this.#child.kill("SIGKILL"), patience);
    let isRunning = true;
    // The runner goes on to other jobs, which must not hear what was meant for this one.
    const ask = (peer: PeerRequest) => void (isRunning && this.#send({ peer }));
    const reply = await new Promise<Reply>((resolve) => {
      this.#settle = resolve;
      this.#send({ job });
      this.#onPrinted = talk?.({
        write: ask,
        closeInput: () => ask("close-input"),
        kill: () => ask("kill"),
      });
    });
    isRunning = false;
    clearTimeout(timer);
    this.spent ||= "error" in reply || reply.spent;
    if ("error" in reply) throw new GraderError(reply.error);
    return reply.outcome;
  }

  replaceFiles(tree: Tree): void {
    this.#send({ tree });
  }

  /** Ends its program, and removes its folder. */
  async close(): Promise<void> {
    if (this.#child.connected) this.#child.disconnect();
    await this.ended;
  }

  #send(request: Request): void {
    // A request is lost only if the runner has ended, and `ended` then gives the reason.
    if (this.#child.connected) this.#child.send(request, () => {});
  }
}

/** Resolves once the process has ended, with its stderr or with why it could not start. */
function lastWordsOf(child: ChildProcess): Promise<string> {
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
