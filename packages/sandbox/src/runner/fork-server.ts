// Some programs take longer to start than to do their work. Such a program may do each job in a forked
// child, and then wait for the next, so that it starts only once. It never runs a student's code itself.

import type { ChildProcess } from "node:child_process";
import { constants } from "node:os";
import type { Duplex } from "node:stream";
import type { Outcome } from "../job.ts";

export type Ending = Pick<Outcome, "exitCode" | "signal">;

/** The program finds the number of its descriptor here. It writes each child's wait status there, as a line. */
export const forkServerVariable = "GOLDLEAF_FORKS";

export class ForkServer {
  /** Stands for its command and its environment. */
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

  /** Has it do one job. A program that cannot fork does the job itself, and exits. */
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

  /** Call this once it has been killed. Its CPU time is then counted before that of the next job. */
  async ended(): Promise<void> {
    await this.#exited.catch(() => {});
  }
}

function endingOf(status: number): Ending {
  const [signal] = Object.entries(constants.signals).find(([, n]) => n === (status & 127)) ?? [];
  return signal ? { exitCode: null, signal } : { exitCode: (status >> 8) & 255, signal: null };
}
