import { writeSync } from "node:fs";
import { reasonOf, UserError } from "./errors.ts";

/** Writes to stdout. Merely opening `process.stdout` on a pipe takes longer than a whole game. */
export function print(text: string): void {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) {
    try {
      written += writeSync(1, bytes, written);
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      // A reader that has seen enough, such as `head`, is no error.
      if (code === "EPIPE") return;
      if (code !== "EAGAIN") throw new UserError(`cannot write the output: ${reasonOf(error)}`);
      // The pipe is full and does not block, so wait a millisecond for its reader.
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}
