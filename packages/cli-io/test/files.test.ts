import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../../../test/support.ts";
import { readLimited, UserError } from "../src/index.ts";

const MiB = 1024 * 1024;

test.each([0, MiB])("a file of %i bytes is read whole under a limit of 1 MiB", (size) => {
  const bytes = Buffer.alloc(size, "abc");
  expect(readLimited(join(folder({ file: bytes }), "file"), 1).equals(bytes)).toBe(true);
});

test.each([
  ["absent", "no such file or directory"],
  ["folder", "it is a folder, not a file"],
  ["large", "it is larger than the limit of 1 MiB"],
])("the path %s is refused with its reason", (name, reason) => {
  const path = join(folder({ "folder/file": "", large: Buffer.alloc(MiB + 1) }), name);
  expect(() => readLimited(path, 1)).toThrow(new UserError(`${path}: cannot read it: ${reason}`));
});
