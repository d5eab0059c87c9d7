import { isUtf8 } from "node:buffer";
import { buffer } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import yauzl, { type Entry, type ZipFile } from "yauzl";
import { BadSubmission } from "../base/errors.ts";
import { cut } from "../base/text.ts";
import { isLitter } from "../base/tree.ts";
import {
  type File,
  type Folder,
  type Item,
  intakeLimits,
  type SizeLimit,
  tidy,
} from "./listing.ts";

// Names are decoded and checked here, so that one bad path in a class's zip spoils one submission.
const options = { lazyEntries: true, autoClose: false, decodeStrings: false };

interface Branch extends Folder {
  children: Map<string, Item>;
}

/** Lists a zip as a folder, and unpacks nothing. Call `close` when no more will be read. */
export async function openZip(
  file: File,
  sizeLimit?: SizeLimit,
): Promise<Folder & { close(): void }> {
  const blame = (error: Error): never => {
    if (error instanceof BadSubmission || "syscall" in error) throw error;
    throw new BadSubmission(`${file.name} is not a zip that can be read (${error.message})`);
  };
  if (file.path === undefined) sizeLimit?.add(0, file.size);
  const opening = file.path
    ? yauzl.openPromise(file.path, options)
    : yauzl.fromBufferPromise(await file.read(), options);
  const zip = await opening.catch(blame);

  const root = branch(file.name);
  try {
    for await (const entry of zip.eachEntry()) {
      const name = nameOf(entry);
      const parts = name.split("/").filter((part, index) => part !== "." && (part || index === 0));
      // A repository's history is not held against its size, but endless entries must be.
      const isJunk = parts.some(isLitter);
      sizeLimit?.add(isJunk ? 0.1 : 1, isJunk ? 0 : entry.uncompressedSize);
      if (!isJunk && name !== "/") place(root, name, parts, itemOf(zip, entry, name, parts, blame));
    }
  } catch (error) {
    zip.close();
    blame(error as Error);
  }
  return Object.assign(root, { close: () => zip.close() });
}

/** macOS writes UTF-8 names without the flag that says so. Backslashes become slashes. */
function nameOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry): string {
  const flags = generalPurposeBitFlag | (isUtf8(fileNameRaw) ? 0x800 : 0);
  return yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false).normalize();
}

function itemOf(
  zip: ZipFile,
  entry: Entry,
  path: string,
  parts: string[],
  blame: (error: Error) => never,
): Item {
  const name = parts.at(-1) ?? "";
  const mode = entry.externalFileAttributes >>> 16;
  if (path.endsWith("/") || (entry.externalFileAttributes & 0x10 && entry.uncompressedSize === 0))
    return branch(name);
  if ((mode & 0o170000) === 0o120000) return { kind: "special", name };

  async function read() {
    if (entry.isEncrypted()) throw new Error("it needs a password");
    const bytes = await buffer(await zip.openReadStreamPromise(entry));
    if (crc32(bytes) !== entry.crc32) throw new Error(`${name} is damaged`);
    return bytes;
  }
  const size = entry.uncompressedSize;
  return {
    kind: "file",
    name,
    size,
    executable: (mode & 0o100) !== 0,
    read: () => read().catch(blame),
  };
}

function branch(name: string): Branch {
  const children = new Map<string, Item>();
  return { kind: "folder", name, children, list: () => tidy([...children.values()]) };
}

/** Puts an item at its path. A bad path marks the folders that lead up to it, and gives false. */
function place(root: Branch, path: string, parts: string[], item: Item): boolean {
  const chain = [root];
  const refuse = (why: string) => {
    for (const folder of chain) folder.problem ??= `the path "${cut(path, 80)}" ${why}`;
    return false;
  };
  for (const [index, part] of parts.entries()) {
    if (part === ".." || (index === 0 && /^([a-z]:)?$/i.test(part)))
      return refuse("leads out of the zip");
    if (part.includes("\0") || Buffer.byteLength(part) > 255) return refuse("cannot be a file's");
    if (index >= intakeLimits.depth) return refuse(`is over ${intakeLimits.depth} folders deep`);

    const { children } = chain[index] as Branch;
    const wanted = index === parts.length - 1 ? item : branch(part);
    const present = children.get(part);
    // Of two files of one name the later counts, as it would for unzip.
    if (present === undefined || (present.kind !== "folder" && wanted.kind !== "folder")) {
      children.set(part, wanted);
    } else if (present.kind !== wanted.kind) {
      return refuse("is both a file and a folder");
    }
    chain.push(children.get(part) as Branch);
  }
  return true;
}
