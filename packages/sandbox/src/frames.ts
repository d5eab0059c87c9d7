// Sends messages over a stream of bytes. Node's own format is not used, because the two ends may run
// different versions of Node.
import type { Readable, Writable } from "node:stream";
import { Packr } from "msgpackr/pack";

const packr = new Packr();
const headerBytes = 4;

export function writeFrame(stream: Writable, message: unknown): void {
  const body = packr.pack(message);
  const header = Buffer.alloc(headerBytes);
  header.writeUInt32BE(body.length);
  stream.write(Buffer.concat([header, body]));
}

export function readFrames<T>(stream: Readable, onMessage: (message: T) => void): void {
  let chunks: Buffer[] = [];
  let length = 0;
  let bodyBytes: number | undefined;
  stream.on("data", (chunk: Buffer) => {
    chunks.push(chunk);
    length += chunk.length;
    for (
      let wanted = bodyBytes ?? headerBytes;
      length >= wanted;
      wanted = bodyBytes ?? headerBytes
    ) {
      const all = chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks);
      const isHeader = bodyBytes === undefined;
      chunks = [all.subarray(wanted)];
      length -= wanted;
      bodyBytes = isHeader ? all.readUInt32BE() : undefined;
      if (!isHeader) onMessage(packr.unpack(all.subarray(0, wanted)));
    }
  });
}
