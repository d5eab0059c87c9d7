// Lets a program that is slow to start serve many jobs. It does each job in a forked child, and then
// waits for the next. The server itself never runs a student's code.

import type { ChildProcess } from "node:child_process";
import { constants } from "node:os";
import type { Duplex } from "node:stream";
import type { Outcome } from "../job.ts";

export type Ending = Pick<Outcome, "exitCode" | "signal">;

/**
 * This variable tells the server which descriptor to use. The server writes each child's wait status to
 * that descriptor, as one line.
 */
export const forkServerVariable = "GOLDLEAF_FORKS";

export class ForkServer {
  /** Identifies the server's command and environment. */
  readonly key: string;
  /** Its child has ended, and it waits for a byte before it starts another. */
  isWaiting = false;
  readonly #channel: Duplex;
  readonly #exited: Promise<Ending>;

  constructor(key: string, child: ChildProcess, descriptor: number, exited: Promise<Ending>) {
    this.key = key;
    this.#channel = child.stdio[descriptor] as Duplex;
    this.#channel.on("error", () => {});
    this.#exited = exited.finally(() => {
      this.isWaiting = false;
      this.#channel.destroy();
    });
  }

  /** Makes the server do one job. A program that cannot fork does the job itself, and exits. */
  run(): Promise<Ending> {
    if (this.isWaiting) this.#channel.write("\n");
    this.isWaiting = false;
    const reported = new Promise<Ending>((resolve) =>
      this.#channel.once("data", (line) => {
        this.isWaiting = true;
        resolve(endingOf(Number(`${line}`)));
      }),
    );
    return Promise.race([reported, this.#exited]);
  }

  /** Call this after killing the server, so that its CPU time is not counted toward the next job. */
  async ended(): Promise<void> {
    await this.#exited.catch(() => {});
  }
}

function endingOf(status: number): Ending {
  const [signal] = Object.entries(constants.signals).find(([, n]) => n === (status & 127)) ?? [];
  return signal ? { exitCode: null, signal } : { exitCode: (status >> 8) & 255, signal: null };
}
