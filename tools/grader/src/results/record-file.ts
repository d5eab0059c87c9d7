// The format of the store's files: a list of records, a line of JSON each, so that no size of class
// needs one long string.
//
//   {"version":1}                 The version of the records' format. Each file counts its own.
//   "a long text"                 Each long text is written once. A record refers to it by its number.
//   {"log":{"/text":0}}           Maps and bytes are marked likewise. No real key starts with a slash.
//   {"/end":"SHA-256"}            The digest of the lines before it, which shows any damage.
import { createHash } from "node:crypto";

/** A text of this length is worth a line of its own. */
const sharedFrom = 64;

export class DamagedRecords extends Error {}

/** The file was written by a later release. */
export class NewerRecords extends Error {}

/** `saveBytes` keeps a buffer elsewhere, and returns its name there. */
export function* recordLines(
  version: number,
  records: Iterable<object>,
  saveBytes: (bytes: Buffer) => string,
): Generator<string> {
  const hash = createHash("sha256");
  const line = (value: unknown) => {
    const text = `${JSON.stringify(value)}\n`;
    hash.update(text);
    return text;
  };
  const numbers = new Map<string, number>();
  const unwritten: string[] = [];

  function encode(value: unknown): unknown {
    if (typeof value === "string" && value.length >= sharedFrom) {
      if (!numbers.has(value)) {
        numbers.set(value, numbers.size);
        unwritten.push(value);
      }
      return { "/text": numbers.get(value) };
    }
    if (Buffer.isBuffer(value)) return { "/bytes": saveBytes(value) };
    if (value instanceof Map) return { "/map": encode([...value]) };
    return mapMembers(value, encode);
  }

  yield line({ version });
  for (const record of records) {
    const encoded = encode(record);
    yield [...unwritten.splice(0), encoded].map(line).join("");
  }
  yield line({ "/end": hash.copy().digest("hex") });
}

/** Throws `NewerRecords` or `DamagedRecords`. `loadBytes` gives back what `saveBytes` kept. */
export function parseRecords(
  file: Buffer,
  newestVersion: number,
  loadBytes: (id: string) => Buffer,
): { version: number; records: object[] } {
  const version = Number(/^\{"version": ?(\d+)/.exec(file.toString("latin1", 0, 40))?.[1]);
  if (version > newestVersion) throw new NewerRecords();
  const end = file.lastIndexOf("\n", -2) + 1;
  const hash = createHash("sha256").update(file.subarray(0, end)).digest("hex");
  if (file.toString("latin1", end, end + 100) !== `{"/end":"${hash}"}\n`)
    throw new DamagedRecords();

  const texts: string[] = [];
  function decode(value: unknown): unknown {
    if (typeof value !== "object" || value === null) return value;
    if ("/text" in value) return texts[value["/text"] as number];
    if ("/bytes" in value) return loadBytes(value["/bytes"] as string);
    if ("/map" in value) return new Map(decode(value["/map"]) as [unknown, unknown][]);
    return mapMembers(value, decode);
  }

  const records: object[] = [];
  for (let at = file.indexOf("\n") + 1; at < end; ) {
    const next = file.indexOf("\n", at) + 1;
    const value = JSON.parse(file.toString("utf8", at, next));
    if (typeof value === "string") texts.push(value);
    else records.push(decode(value) as object);
    at = next;
  }
  return { version, records };
}

function mapMembers(value: unknown, map: (member: unknown) => unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(map);
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, map(member)]));
}
