import { existsSync } from "node:fs";
import { join } from "node:path";
import { GraderError, outRecordName } from "@goldleaf/base";
import { requireSameSystem } from "#lms";
import { ClassStore, OutFolder, type StoredClass, withMissingTimes } from "#results";
import type { Invocation } from "./invocation.ts";
import { warn } from "./output.ts";
import { type PublishFlags, publishAndTell, publishRequestOf } from "./publication.ts";

export async function run({ signal }: Invocation, dir: string, flags: PublishFlags) {
  const store = new ClassStore(dir);
  if (!store.exists) throw new GraderError(whyNoClass(dir));
  const out = new OutFolder(dir, warn);
  await out.claim(signal);
  try {
    const stored = store.read() as StoredClass;
    const request = publishRequestOf(flags, stored.scheme);
    if (request.book) requireSameSystem(request.book, stored.results);
    const timed = request.book ? withMissingTimes(stored, request.book) : stored;
    // The times are stored, so that a later publishing without the gradebook charges the same.
    if (timed !== stored) store.write(timed);
    return await publishAndTell(timed, out, request, flags);
  } finally {
    await out.release();
  }
}

function whyNoClass(dir: string): string {
  if (!existsSync(dir)) return `${dir}: no such folder`;
  return existsSync(join(dir, "report.json")) && existsSync(join(dir, outRecordName))
    ? `${dir} was graded by an earlier release, which stored no class. Run \`grade class\` once more with --out ${dir}; your marks stay.`
    : `${dir} holds no graded class; give the folder that \`grade class\` wrote with --out`;
}
