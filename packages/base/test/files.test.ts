import { readdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, read } from "../../../test/support.ts";
import {
  below,
  digest,
  digestOfFile,
  fileEntry,
  GraderError,
  isExpected,
  isInside,
  listFiles,
  readTree,
  realPath,
  reasonOf,
  under,
  writeFolder,
  writeWhole,
} from "../src/index.ts";

test.each([
  ["/a/b", true],
  ["/a/b/c", true],
  ["/a/b/..c", true],
  ["/a/bc", false],
  ["/a", false],
  ["/a/b/../c", false],
])("whether %s is inside /a/b: %s", (path, expected) => {
  expect(isInside(path, "/a/b")).toBe(expected);
});

test("the real path of a file that does not exist yet follows the links above it", () => {
  const dir = realpathSync(folder({ "real/file": "" }));
  symlinkSync("real", join(dir, "link"));
  expect(realPath(join(dir, "link/new/file"))).toBe(join(dir, "real/new/file"));
});

test("files are listed in natural order, without litter or broken links", () => {
  const dir = folder({ "10/a": "", "2/a": "", ".git/HEAD": "", "2/.DS_Store": "", ".keep": "" });
  symlinkSync("nowhere", join(dir, "broken"));
  expect(listFiles(dir)).toEqual([".keep", "2/a", "10/a"]);
});

test("a tree is read as it was written, and never written over other files", () => {
  const tree = new Map([
    ["bin/run", fileEntry("echo", true)],
    ["data", fileEntry(Buffer.of(0, 255))],
  ]);
  const dir = folder();
  writeFolder(dir, tree);
  expect(readTree(dir)).toEqual(tree);
  expect(() => writeFolder(dir, tree)).toThrow("is not empty");
});

test("a folder of a tree does not include a sibling whose name starts alike", () => {
  const tree = new Map([["a", fileEntry("")]]);
  expect(below(new Map([...under("src", tree), ...under("src2", tree)]), "src")).toEqual(tree);
});

test("a write that fails halfway leaves the old file, and nothing else", () => {
  const dir = folder({ marks: "old" });
  function* pieces() {
    yield "new";
    throw new Error("interrupted");
  }
  expect(() => writeWhole(join(dir, "marks"), pieces())).toThrow("interrupted");
  expect([readdirSync(dir), read(dir, "marks")]).toEqual([["marks"], "old"]);
});

test.each([
  [
    ["ab", "c"],
    ["a", "bc"],
  ],
  [[[1], 2], [[1, 2]]],
  [1, "1"],
  [Buffer.from("a"), "a"],
  [{ a: 1 }, { b: 1 }],
  [new Map([["a", 1]]), new Map([["a", 2]])],
])("%o and %o have different digests", (first, second) => {
  expect(digest(first)).not.toBe(digest(second));
});

test.each([0, 5, 2 ** 20 + 1])("a file of %i bytes has the digest of its bytes", (size) => {
  const bytes = Buffer.alloc(size, "abc");
  expect(digestOfFile(join(folder({ file: bytes }), "file"))).toBe(digest(bytes));
});

test("a system error is expected and told in words, and a bug is neither", async () => {
  const path = join(folder(), "absent");
  const absent = await Promise.resolve()
    .then(() => readFileSync(path))
    .catch((error) => error);
  expect(
    [absent, new GraderError("bad call"), new TypeError("a bug")].map((error) => [
      isExpected(error),
      reasonOf(error),
    ]),
  ).toEqual([
    [true, `${path}: no such file or directory`],
    [true, "bad call"],
    [false, "a bug"],
  ]);
});
