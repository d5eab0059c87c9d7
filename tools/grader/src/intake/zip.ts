import { isUtf8 } from "node:buffer";
import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import { BadSubmission } from "@goldleaf/base";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { type ArchiveEntry, type ArchiveReading, place } from "./archive-folder.ts";

const options = { lazyEntries: true, autoClose: false, decodeStrings: false };

/** Lists a zip, and unpacks nothing. Returns the function that closes it. */
export async function listZip({ source, root, guard, blame }: ArchiveReading): Promise<() => void> {
  const zip = await (typeof source === "string"
    ? yauzl.openPromise(source, options)
    : yauzl.fromBufferPromise(source, options));
  try {
    guard.spend("entries", zip.entryCount);
    for await (const entry of zip.eachEntry()) {
      const path = pathOf(entry);
      place(root, path, contentOf(zip, entry, path, blame));
    }
  } catch (error) {
    zip.close();
    throw error;
  }
  return () => zip.close();
}

/** macOS writes UTF-8 names without the flag that says so. Backslashes become slashes. */
function pathOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry): string {
  const flags = generalPurposeBitFlag | (isUtf8(fileNameRaw) ? 0x800 : 0);
  return yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false).normalize();
}

function contentOf(
  zip: ZipFile,
  entry: Entry,
  path: string,
  blame: ArchiveReading["blame"],
): ArchiveEntry {
  const size = entry.uncompressedSize;
  const mode = entry.externalFileAttributes >>> 16;
  if (path.endsWith("/") || (entry.externalFileAttributes & 0x10 && size === 0))
    return { kind: "folder" };
  if ((mode & 0o170000) === 0o120000) return { kind: "special" };

  async function read() {
    if (entry.isEncrypted())
      throw new BadSubmission(
        "the zip needs a password; make one without a password, and submit that",
      );
    const bytes = await buffer(await zip.openReadStreamPromise(entry));
    if (crc32(bytes) !== entry.crc32) throw new Error(`${path} is damaged`);
    return bytes;
  }
  return { kind: "file", size, executable: (mode & 0o100) !== 0, read: () => read().catch(blame) };
}
