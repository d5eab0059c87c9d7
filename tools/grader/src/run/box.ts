import { execa } from "execa";
import { GraderError } from "../base/errors.ts";
import type { Tree } from "../base/tree.ts";
import type { Job, Outcome, Reply, Request } from "./protocol.ts";
import type { Launch } from "./sandbox.ts";

const openBoxes = new Set<Box>();
let interrupted = false;

/** Ends every program and removes every scratch folder. No run starts or reports after this. */
export async function closeAllBoxes(): Promise<void> {
  interrupted = true;
  await Promise.all([...openBoxes].map((box) => box.close()));
}

const never = new Promise<never>(() => {});

/** How long past a job's own limit a silent runner is waited for. */
const patienceSeconds = 120;

/** The grader's end of one runner. */
export class Box {
  readonly #process;
  readonly #ended: Promise<string>;
  #settle: ((reply: Reply) => void) | undefined;
  /** No further job may run here. */
  spent = false;

  constructor(launch: Launch, tree: Tree, scripts: Record<string, string>) {
    const [file = "", ...args] = launch.command;
    this.#process = execa(file, args, {
      ipc: true,
      serialization: "advanced",
      buffer: { ipc: false },
      stdin: "ignore",
      stdout: "ignore",
      extendEnv: false,
      env: { PATH: process.env.PATH },
      reject: false,
      // Ctrl-C must not kill it: it cleans up, and exits when its channel closes.
      detached: true,
    });
    openBoxes.add(this);
    this.#process.on("message", (reply) => this.#settle?.(reply as Reply));
    this.#ended = this.#process.then((result) => {
      openBoxes.delete(this);
      launch.release?.();
      this.spent = true;
      const error = result.stderr || result.originalMessage || "the runner ended in mid-run";
      this.#settle?.({ error });
      return error;
    });
    this.#send({ setup: { ...launch.setup, scripts }, tree });
  }

  async run(job: Job): Promise<Outcome> {
    if (interrupted) return never;
    if (this.spent) throw new GraderError(await this.#ended);
    const patience = (job.limits.wallSeconds + patienceSeconds) * 1000;
    const timer = setTimeout(() => this.#process.kill("SIGKILL"), patience);
    const reply = await new Promise<Reply>((resolve) => {
      this.#settle = resolve;
      this.#send({ job });
    });
    clearTimeout(timer);
    if (interrupted) return never;
    this.spent ||= "error" in reply || reply.spent;
    if ("error" in reply) throw new GraderError(reply.error);
    return reply.outcome;
  }

  async close(): Promise<void> {
    if (this.#process.connected) this.#process.disconnect();
    await this.#ended;
  }

  #send(request: Request): void {
    // If it cannot be sent, the runner has ended, and its end tells why.
    if (this.#process.connected) this.#process.send(request, () => {});
  }
}
