import { constants, openSync, readSync, unlinkSync } from "node:fs";
import { Socket } from "node:net";

/**
 * A named pipe that collects one output stream, and is reused for every run. Node's own pipes are
 * sockets, on which a program cannot open /dev/stdout, and a background child would hold them open past
 * the run's end.
 */
export class Pipe {
  /** The descriptor that the program writes to. */
  readonly fd: number;
  readonly #reader: number;
  readonly #scratch = Buffer.allocUnsafe(65_536);
  readonly #onData: (chunk: Buffer) => void;
  #chunks: Buffer[] = [];
  #keep = 0;
  #keepAtEnd = 0;
  #end = Buffer.alloc(0);
  /** How many bytes were written in this run, including those that were not kept. */
  length = 0;

  constructor(path: string, onData: (chunk: Buffer) => void) {
    this.#onData = onData;
    this.#reader = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    this.fd = openSync(path, constants.O_WRONLY);
    unlinkSync(path);
    new Socket({ fd: this.#reader, readable: true, writable: false }).on("data", (chunk) =>
      this.#add(chunk),
    );
  }

  /** The first `keep` bytes are kept, and the last `keepAtEnd` of those that follow. */
  open(keep: number, keepAtEnd = 0): void {
    this.#chunks = [];
    this.#keepAtEnd = keepAtEnd;
    this.#end = Buffer.alloc(0);
    this.#keep = keep;
    this.length = 0;
  }

  /** Returns what was written. Call it after all writers have ended. */
  drain(): Buffer {
    try {
      while (true) {
        const count = readSync(this.#reader, this.#scratch);
        this.#add(Buffer.from(this.#scratch.subarray(0, count)));
        if (count < this.#scratch.length) break;
      }
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
    }
    const start = Buffer.concat(this.#chunks, Math.min(this.length, this.#keep));
    return this.#end.length > 0 ? Buffer.concat([start, this.#end]) : start;
  }

  #add(chunk: Buffer): void {
    if (this.length < this.#keep) this.#chunks.push(chunk);
    const past = chunk.subarray(Math.max(0, this.#keep - this.length));
    if (this.#keepAtEnd > 0 && past.length > 0)
      this.#end = Buffer.concat([this.#end, past]).subarray(-this.#keepAtEnd);
    this.length += chunk.length;
    this.#onData(chunk);
  }
}
