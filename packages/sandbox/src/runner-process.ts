import { GraderError, type Tree } from "@goldleaf/base";
import { type Connection, connectOverIpc } from "./connection.ts";
import type { Job, Outcome, Talk } from "./job.ts";
import type { Launch } from "./level.ts";
import type { Host } from "./machine.ts";
import type { PeerRequest, Reply } from "./protocol.ts";

/** A runner that is still silent this long after a job's own limit is killed. */
const patienceSeconds = 120;
const longestTimer = 2 ** 31 - 1;

/** The grader's end of one runner. */
export class RunnerProcess {
  readonly #connection: Connection;
  #settle: ((reply: Reply) => void) | undefined;
  #onPrinted: ((bytes: Buffer) => void) | undefined;
  /** Resolves with the reason, once the runner has ended. */
  readonly ended: Promise<string>;
  /** No further job may run here. */
  spent = false;

  constructor(host: Host, launch: Launch, tree: Tree) {
    this.#connection =
      "connection" in launch
        ? launch.connection
        : connectOverIpc(host, launch.command, launch.inputs);
    this.#connection.listen((message) => {
      if ("printed" in message) this.#onPrinted?.(message.printed);
      else this.#settle?.(message);
    });
    this.ended = this.#connection.ended.then((said) => {
      launch.release?.();
      this.spent = true;
      const error = said || "the runner ended in mid-run";
      this.#settle?.({ error });
      return error;
    });
    this.#connection.send({ setup: launch.setup, tree });
  }

  async run(job: Job, talk?: Talk): Promise<Outcome> {
    if (this.spent) throw new GraderError(await this.ended);
    const patience = Math.min((job.limits.wallSeconds + patienceSeconds) * 1000, longestTimer);
    const timer = setTimeout(() => this.#connection.kill(), patience);
    let isRunning = true;
    // The runner is reused for other jobs, which must not receive requests that were meant for this
    // one.
    const ask = (peer: PeerRequest) => void (isRunning && this.#connection.send({ peer }));
    const reply = await new Promise<Reply>((resolve) => {
      this.#settle = resolve;
      this.#connection.send({ job });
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
    this.#connection.send({ tree });
  }

  /** Ends the runner's program, and removes its folder. */
  async close(): Promise<void> {
    this.#connection.close();
    await this.ended;
  }
}
