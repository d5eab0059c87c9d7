import { createReadStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { BadSubmission } from "@goldleaf/base";
import { branch } from "./archive-folder.ts";
import type { BombGuard } from "./limits.ts";
import type { File, Folder } from "./listing.ts";
import { listTar } from "./tar.ts";
import { listZip } from "./zip.ts";

/** Call `close` when no more will be read. */
export type Archive = Folder & { close(): void };

/** How each format's files start, in hex. A plain tar starts with a file's name. */
const signatures = {
  zip: "504b0304",
  gzip: "1f8b",
  RAR: "526172211a",
  "7z": "377abcaf",
  xz: "fd377a58",
  bzip2: "425a68",
  Zstandard: "28b52ffd",
};

/** Lists an archive as a folder. Its content tells its format, since people rename archives. */
export async function openArchive(file: File, guard: BombGuard): Promise<Archive> {
  if (file.path === undefined) guard.spend("held", file.size);
  const source = file.path ?? (await file.read());
  const format = formatOf(file.name, await startOf(source));
  if (format !== "zip" && format !== "gzip" && format !== "tar") {
    const kind = format ? `is packed with ${format}, which` : "is of a kind that";
    throw new BadSubmission(
      `${file.name} ${kind} cannot be unpacked here; submit a zip or a .tar.gz`,
    );
  }

  const blame = (error: Error): never => {
    if (error instanceof BadSubmission || "syscall" in error) throw error;
    const kind = format === "zip" ? "zip" : "tar archive";
    throw new BadSubmission(
      `${file.name} is damaged, cut short or not a ${kind}; pack the files again, and check that the new one opens`,
    );
  };
  const root = branch(file.name);
  const listing = { source, isGzipped: format === "gzip", root, guard, blame };
  const close = await (format === "zip" ? listZip(listing) : listTar(listing)).catch(blame);
  return { ...root, close: () => close?.() };
}

const startOf = async (source: string | Buffer): Promise<Buffer> =>
  typeof source === "string" ? buffer(createReadStream(source, { end: 511 })) : source;

function formatOf(name: string, start: Buffer): string | undefined {
  if (start.toString("latin1", 257, 262) === "ustar") return "tar";
  const hex = start.toString("hex", 0, 8);
  const [known] = Object.entries(signatures).find(([, magic]) => hex.startsWith(magic)) ?? [];
  if (known !== undefined) return known;
  if (/\.zip$/i.test(name)) return "zip";
  return /\.(tar|tgz|gz)$/i.test(name) ? "tar" : undefined;
}
