import { isUtf8 } from "node:buffer";

/** An encoding in which a file of tests can be edited, and written back with its other bytes unchanged. */
export const encodingOf = (bytes: Buffer): BufferEncoding => (isUtf8(bytes) ? "utf8" : "latin1");
