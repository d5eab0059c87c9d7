import { existsSync } from "node:fs";
import { join } from "node:path";
import { GraderError, outRecordName } from "@goldleaf/base";
import pc from "picocolors";
import { requireSameSystem } from "#lms";
import { renderClass } from "#report";
import { ClassStore, OutFolder, publish, type StoredClass, withGradebookTimes } from "#results";
import type { Invocation } from "./invocation.ts";
import { warn } from "./output.ts";
import {
  fileLines,
  listsOf,
  type PublishFlags,
  publishAndTell,
  publishRequestOf,
} from "./publication.ts";

export const run = ({ signal }: Invocation, dir: string, flags: PublishFlags): Promise<number> =>
  withStoredClass(dir, signal, (stored, out, store) => {
    const request = publishRequestOf(flags, stored.scheme);
    if (request.book) requireSameSystem(request.book, stored.results);
    const timed = request.book ? withGradebookTimes(stored, request.book) : stored;
    // The times are stored, so that publishing later without the gradebook gives the same late
    // penalties.
    if (timed !== stored) store.write(timed);
    return publishAndTell(timed, out, request, flags);
  });

/** Publishes again from the marking page with the previous options, and returns the messages to show. */
export function publishAgain(dir: string, release: boolean, signal: AbortSignal): Promise<string> {
  const warnings = new Set<string>();
  const note = (text: string) => void warnings.add(`warning: ${text}`);
  async function work(stored: StoredClass, out: OutFolder, store: ClassStore) {
    const { keepGrades, gradebook } = store.readOptions() ?? {};
    const flags = { release, keepGrades, gradebook: gradebook?.name, column: gradebook?.column };
    const copy = gradebook && Buffer.from(gradebook.base64, "base64");
    const request = { ...publishRequestOf(flags, stored.scheme, copy), warn: note };
    const publication = await publish(stored, out, request);
    const summary = renderClass(
      publication.report,
      pc.createColors(false),
      fileLines(publication, dir, request),
    );
    return [summary, ...warnings, ...(publication.filled ? listsOf(publication.filled) : [])].join(
      "\n",
    );
  }
  return withStoredClass(dir, signal, work, note);
}

async function withStoredClass<T>(
  dir: string,
  signal: AbortSignal,
  work: (stored: StoredClass, out: OutFolder, store: ClassStore) => Promise<T>,
  onWarning = warn,
): Promise<T> {
  const store = storeIn(dir);
  const out = new OutFolder(dir, onWarning);
  await out.claim(signal);
  try {
    return await work(store.read() as StoredClass, out, store);
  } finally {
    await out.release();
  }
}

/** Throws if the folder holds no stored class. */
export function storeIn(dir: string): ClassStore {
  const store = new ClassStore(dir);
  if (!store.exists) throw new GraderError(whyNoClass(dir));
  return store;
}

function whyNoClass(dir: string): string {
  if (!existsSync(dir)) return `${dir}: no such folder`;
  return existsSync(join(dir, "report.json")) && existsSync(join(dir, outRecordName))
    ? `${dir} was graded by an earlier release, which stored no class. Run \`grade class\` once more with --out ${dir}; your marks stay.`
    : `${dir} holds no graded class; give the folder that \`grade class\` wrote with --out`;
}
