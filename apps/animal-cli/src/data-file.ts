import { accessSync, constants, existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { decode, readLimited, reasonOf, UserError } from "@goldleaf/cli-io";
import { FormatError, parseTree, type QuestionTree, serializeTree } from "@goldleaf/question-tree";

const maxMiB = 64;

export interface SaveResult {
  path: string;
  /** Set when the tree went into a new file, because another player had changed this one. */
  insteadOf?: string;
}

/** A saved game, and what the disk held when it was last read or written. */
export class DataFile {
  readonly tree: QuestionTree;
  readonly #indent: string;
  #path: string;
  #onDisk: Buffer;

  constructor(path: string) {
    this.#path = path;
    this.#onDisk = read(path);
    try {
      ({ tree: this.tree, indent: this.#indent } = parseTree(textOf(this.#onDisk)));
    } catch (error) {
      if (!(error instanceof FormatError)) throw error;
      throw new UserError(`${path}:${error.line}: ${error.message}`);
    }
  }

  /** Writes the whole tree or nothing, and never over what another player has saved. */
  async save(): Promise<SaveResult> {
    const wanted = this.#path;
    try {
      const bytes = Buffer.from(serializeTree(this.tree, this.#indent));
      if (bytes.length > maxMiB * 1024 * 1024) throw new Error(`it would pass ${maxMiB} MiB`);

      let path = wanted;
      for (let copy = 2; ; copy++) {
        const expected = path === wanted ? this.#onDisk : Buffer.alloc(0);
        if (await replaceIfUnchanged(path, expected, bytes)) break;
        path = `${wanted}.${copy}`;
      }
      this.#path = path;
      this.#onDisk = bytes;
      return path === wanted ? { path } : { path, insteadOf: wanted };
    } catch (error) {
      throw new UserError(`${wanted}: not saved: ${reasonOf(error)}`);
    }
  }
}

function read(path: string): Buffer {
  return existsSync(path) ? readLimited(path, maxMiB) : Buffer.alloc(0);
}

/** Bytes that do not decode would be lost by the next save, so they are refused. */
function textOf(bytes: Buffer): string {
  const text = decode(bytes);
  const damage = bytes.includes("\uFFFD") ? -1 : text.indexOf("\uFFFD");
  if (damage === -1) return text;
  const line = text.slice(0, damage).split(/\r\n|\r|\n/).length;
  throw new FormatError(line, "this line is not UTF-8; save the file again as UTF-8");
}

async function replaceIfUnchanged(path: string, expected: Buffer, bytes: Buffer): Promise<boolean> {
  // Loaded on the first save: most of a game's start-up time would go to these two.
  const [{ lock }, { default: writeFileAtomic }] = await Promise.all([
    import("proper-lockfile"),
    import("write-file-atomic"),
  ]);
  accessSync(dirname(path), constants.W_OK);
  const exists = existsSync(path);
  // The lock stops another player from saving between our check and our write. The retries go on for long
  // enough that the lock of a crashed game expires.
  const unlock = await lock(path, {
    realpath: exists,
    stale: 5000,
    retries: { retries: 60, minTimeout: 20, maxTimeout: 120 },
  });
  try {
    if (!read(path).equals(expected)) return false;
    // The write is a rename, which would replace even a read-only file.
    if (exists) accessSync(path, constants.W_OK);
    // We write the bytes ourselves. The library treats a partial write as a success, so a full disk would
    // leave a truncated file.
    await writeFileAtomic(path, "", { tmpfileCreated: (temporary) => writeFile(temporary, bytes) });
    return true;
  } finally {
    await unlock();
  }
}
