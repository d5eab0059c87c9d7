import type { Tree } from "@goldleaf/base";

/** The files in which the format replaces `{{name}}`. Cases are not among them. */
const takesConstants =
  /^((in|out)put_validators?|include|submissions)\/|^statement\/.*\.md$|\/test_group\.yaml$/;

/** Puts the `constants` of problem.yaml into the files of `tree`. */
export function fillConstants(tree: Tree, constants: Record<string, unknown>): void {
  const values = new Map<string, unknown>();
  for (const [name, given] of Object.entries(constants)) {
    const variants: Record<string, unknown> =
      typeof given === "object" ? { ...given } : { value: given };
    values.set(name, variants.value);
    for (const [variant, value] of Object.entries(variants))
      values.set(`${name}.${variant}`, value);
  }
  // The file is handled as Latin-1, so that all its other bytes stay unchanged.
  const fill = (whole: string, name: string) =>
    Buffer.from(String(values.get(name) ?? whole)).toString("latin1");
  for (const [path, entry] of tree) {
    if (values.size === 0 || entry.kind !== "file" || !takesConstants.test(path)) continue;
    const text = entry.bytes.toString("latin1").replace(/\{\{([\w.]+)\}\}/g, fill);
    tree.set(path, { ...entry, bytes: Buffer.from(text, "latin1") });
  }
}
