import { createReadStream } from "node:fs";
import { pipeline, Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { createDeflateRaw, createGunzip, inflateRawSync } from "node:zlib";
import { MiB } from "@goldleaf/base";
import { createTarDecoder, type ParsedTarEntry } from "modern-tar";
import { type ArchiveEntry, type ArchiveReading, isLitterPath, place } from "./archive-folder.ts";
import type { BombGuard } from "./limits.ts";

/** The library keeps in memory whatever lies between two files, or after the last. */
const maxGapBytes = 16 * MiB;
/** Compressing a file this small takes more time than the memory is worth. */
const smallFileBytes = 4096;

/** Lists a tar. It can only be read from start to end, so its files are kept in memory. */
export async function listTar({
  source,
  isGzipped,
  root,
  guard,
}: ArchiveReading): Promise<undefined> {
  const packed = typeof source === "string" ? createReadStream(source) : Readable.from([source]);
  const unpacked = isGzipped ? pipeline(packed, createGunzip(), () => {}) : packed;
  let position = 0;
  let nextHeaderBy = maxGapBytes;
  let charged = 0;
  const chargeUpTo = (end: number) => {
    guard.spend("scanned", Math.max(0, end - charged));
    charged = Math.max(charged, end);
  };
  async function* chunks() {
    for await (const chunk of unpacked) {
      if (position > nextHeaderBy) throw new Error("it holds data that is no file's");
      position += chunk.length;
      chargeUpTo(position);
      yield chunk as Buffer;
    }
  }

  const earlier = new Map<string, ArchiveEntry>();
  try {
    const bytes = Readable.toWeb(Readable.from(chunks())) as ReadableStream<Uint8Array>;
    for await (const entry of bytes.pipeThrough(createTarDecoder({ strict: true }))) {
      const { name, size, type, linkname = "" } = entry.header;
      nextHeaderBy = position + size + maxGapBytes;
      // A file that is too large is refused by its header, before any of it is unpacked.
      chargeUpTo(size);
      guard.spend("entries", 1);
      let content: ArchiveEntry = { kind: type === "directory" ? "folder" : "special" };
      if (type === "file" && !isLitterPath(name)) content = await keep(entry, guard);
      else await entry.body.cancel();
      if (type === "symlink") content = { kind: "special", target: linkname.normalize() };
      // A hard link is a second name for a file that came earlier in the archive.
      if (type === "link") content = earlier.get(linkname) ?? content;
      earlier.set(name, content);
      place(root, name.normalize(), content);
    }
  } finally {
    packed.destroy();
  }
}

/** Files are kept compressed, so that those which are never read take little room. */
async function keep({ header, body }: ParsedTarEntry, guard: BombGuard): Promise<ArchiveEntry> {
  const { size, mode = 0 } = header;
  const file = { kind: "file", size, executable: (mode & 0o100) !== 0 } as const;
  if (size <= smallFileBytes) {
    guard.spend("held", size);
    const bytes = await buffer(body);
    return { ...file, read: async () => bytes };
  }
  const parts: Buffer[] = [];
  for await (const part of pipeline(body, createDeflateRaw({ level: 1 }), () => {})) {
    guard.spend("held", part.length);
    parts.push(part);
  }
  const compressed = Buffer.concat(parts.splice(0));
  return { ...file, read: async () => inflateRawSync(compressed) };
}
