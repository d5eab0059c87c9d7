import { closeSync, constants, openSync, unlinkSync } from "node:fs";
import { Socket } from "node:net";

/** The stdin of a job that talks. It is a named pipe, so that the program can open /dev/stdin. */
export class LiveInput {
  /** For the program to read from. Close it once the program has started. */
  readonly fd: number;
  readonly #writer: Socket;

  constructor(path: string) {
    // Opening one end of a pipe waits for the other, unless it is opened without blocking.
    const opener = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const fd = openSync(path, constants.O_WRONLY);
    this.fd = openSync(path, constants.O_RDONLY);
    closeSync(opener);
    unlinkSync(path);
    // A program that ends without reading everything is no error.
    this.#writer = new Socket({ fd, readable: false, writable: true }).on("error", () => {});
  }

  write(bytes: Buffer): void {
    if (this.#writer.writable) this.#writer.write(bytes);
  }

  /** The program still gets what has been written. */
  end(): void {
    this.#writer.destroySoon();
  }

  destroy(): void {
    this.#writer.destroy();
  }
}
