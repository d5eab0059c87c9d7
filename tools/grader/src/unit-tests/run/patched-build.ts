// Avoids a second build for tests that differ only in a few values. If a submission's tests compile to
// the same files as the solution's, then its changed tests do too, so the solution's can be reused.

import { digest, partOf, type Tree } from "@goldleaf/base";
import type { Suite } from "../frameworks/framework.ts";
import type { Original } from "./setup.ts";

/** Returns undefined if the changes did anything other than modify and add files. */
export async function patchBetween(original: Suite, changed: Suite): Promise<Original["patch"]> {
  const [old, made] = [(await original.program.build()).tree, (await changed.program.build()).tree];
  const after = partOf(made, (path) => !isSameAt(path, old, made));
  const isWhole = [...old.keys()].every((path) => made.has(path));
  return isWhole ? { before: partOf(old, (path) => after.has(path)), after } : undefined;
}

/** The suite with the changed tests, if the patch fits the `original`. */
export async function patchedSuite(
  original: Suite,
  { patch }: Original,
): Promise<Suite | undefined> {
  const { tree } = await original.program.build();
  const fits = patch && [...patch.after.keys()].every((path) => isSameAt(path, patch.before, tree));
  return fits
    ? { ...original, program: await original.program.withBuiltFiles(patch.after) }
    : undefined;
}

function isSameAt(path: string, first: Tree, second: Tree): boolean {
  const [a, b] = [first.get(path), second.get(path)];
  return a?.kind === "file" && b?.kind === "file"
    ? a.bytes.equals(b.bytes)
    : digest(a) === digest(b);
}
