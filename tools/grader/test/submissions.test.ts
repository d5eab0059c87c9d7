import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { findSubmissions } from "../src/download/find-submissions.ts";
import { openPath, stemOf } from "../src/intake/submission.ts";
import { openAssignment } from "../src/workflows/open-assignment.ts";
import { folder, tar, tgz, under, zip } from "./helpers.ts";
import { assignmentIn } from "./stand-in.ts";

const submission = { files: ["main.py"], ignore: ["big/"], run: "js main.py" };
const work = { "main.py": "x" };
const MiB = 2 ** 20;

/** For each submission in the download `path`: its files' paths, or why it is refused. */
async function intake(files, path = "in", more = {}) {
  const assignment = openAssignment(assignmentIn({ submission }));
  const warnings = [];
  const download = openPath(join(folder(files), path), assignment);
  const context = { assignment, roster: new Set(), warn: (text) => warnings.push(text), ...more };
  const found = {};
  for (const { name, load } of await findSubmissions(download, context)) {
    found[name] = await load([]).then(
      (tree) => [...tree.keys()].join(" "),
      (error) => error.message,
    );
  }
  return { found, warnings: warnings.join("\n") };
}

test("tar archives are read as zips are", async () => {
  const files = {
    "a.tar": await tar(under(".", work)),
    "b.tar.gz": await tgz({ "hw/._main.py": "", "hw/main.py": "x".repeat(100_000) }),
    "c.TGZ": await tgz({ "inner.zip": await zip({ "again.tar": await tar(work) }) }),
    "d/hw.tar (1).gz": await tgz(work),
    "e.zip": await tgz(work),
    "f.tgz": await tgz({
      "._x": "",
      ...work,
      soft: { type: "symlink", linkname: "main.py" },
      hard: { type: "link", linkname: "main.py" },
    }),
  };
  const found = {
    ...Object.fromEntries([..."abcde"].map((n) => [n, "main.py"])),
    f: "hard main.py",
  };
  expect((await intake(under("in", files))).found).toEqual(found);
  expect((await intake({ "in.tgz": await tgz(under("hw1", files)) }, "in.tgz")).found).toEqual(
    found,
  );
});

test("an archive in Canvas's download is opened, also beside a comment and for a misnamed file", async () => {
  const { found } = await intake({
    "in/ann_11_901_hw-1.tar.gz": await tgz({ "hw/ann_main.py": "x" }),
    "in/ann_11_902_comment.pdf": "",
    "in/bob_12_903_hw.tar": await tar(work),
  });
  expect(found).toEqual({ ann_11: "ann_main.py", bob_12: "main.py" });
});

test("a bad tar, or another kind of archive, spoils one submission", async () => {
  const whole = await tar({ "main.py": "x".repeat(9000) });
  const { found } = await intake(
    under("in", {
      "climbs.tar": await tar({ ...work, "../x": "" }),
      "cut.tar": whole.subarray(0, 2000),
      "cut2.tgz": gzipSync(whole).subarray(0, 60),
      "junk.tar": "not a tar".repeat(99),
      "large.tgz": await tgz({ ...work, zeros: Buffer.alloc(201 * MiB) }),
      "padded.tgz": gzipSync(Buffer.concat([whole, Buffer.alloc(40 * MiB)])),
      "rar.zip": "Rar!\x1a\x07",
      "xz/hw.tar.xz": Buffer.from("fd377a585a00", "hex"),
    }),
  );
  const unreadable = expect.stringContaining("is damaged, cut short or not a tar archive");
  expect(found).toEqual({
    climbs: expect.stringContaining("leads out"),
    ...{ cut: unreadable, cut2: unreadable, junk: unreadable, padded: unreadable },
    large: expect.stringContaining("200 MiB"),
    rar: "rar.zip is packed with RAR, which cannot be unpacked here; submit a zip or a .tar.gz",
    xz: expect.stringContaining("hw.tar.xz is packed with xz"),
  });
});

test("ignored files count toward no limit, and others are named", async () => {
  const many = Object.fromEntries(Array.from({ length: 20_001 }, (_, i) => [i, ""]));
  const ignored = under("hw", { ...work, ...under("big", many), [`big/${"a/".repeat(45)}x`]: "" });
  const { found } = await intake({
    "in/a.zip": await zip(ignored, { compress: false }),
    "in/b.tgz": await tgz({ ...ignored, "hw/big/zeros": Buffer.alloc(201 * MiB) }),
    "in/c.tar": await tar({ ...work, ...under("venv", many) }),
  });
  expect(found).toEqual({ a: "main.py", b: "main.py", c: expect.stringMatching(/20,000.*venv\//) });
});

test("a class may be a file for each student", async () => {
  const files = {
    "ann.py": "x",
    "bob.lee.PY": "x",
    "cy.py.txt": "x",
    "dee/main.py": "x",
    "eve.pdf": "",
    "README.md": "",
    "roster.csv": "",
    "test_main.py": "",
    "__pycache__/ann.pyc": "",
  };
  const all = { ann: "main.py", "bob.lee": "main.py", cy: "main.py", dee: "main.py" };
  const { found, warnings } = await intake(under("in", files));
  expect(found).toEqual(all);
  expect(warnings).toContain("eve.pdf");
  expect((await intake({ "in.zip": await zip(under("hw1", files)) }, "in.zip")).found).toEqual(all);
});

test("one student's copies are not a class", async () => {
  const { found } = await intake(under("in/ann", { "main (1).py": "x", "main (2).py": "x" }));
  expect(Object.keys(found)).toEqual(["ann"]);
  await expect(intake(under("in", { ...work, "helper.py": "" }))).rejects.toThrow("grade check");
});

test.each([
  [["project/main.py"], ["ann"]],
  [["Main/main.py"], ["ann"]],
  [["src/main.py", "docs/notes.txt"], ["ann"]],
  [["src/app/main.py"], ["ann"]],
  [["bob/main.py"], ["bob"]],
  [
    ["homework/bob/src/main.py", "homework/cy/src/main.py"],
    ["bob", "cy"],
  ],
  [
    ["homework/bob.py", "homework/cy.py"],
    ["bob", "cy"],
  ],
  [
    ["homework/bob/main.py", "homework/cy/main.py"],
    ["bob", "cy"],
  ],
  [
    ["bob/main.py", "code/main.py"],
    ["bob", "code"],
  ],
])("a folder ann that is added with %j holds the work of %j", async (paths, names) => {
  const files = under("ann", Object.fromEntries(paths.map((path) => [path, "x"])));
  expect(Object.keys((await intake(files, "ann", { mayBeOne: true })).found)).toEqual(names);
});

test.each(["ann.py", "ann.cc", "ann.CXX", "ann.py.txt", "ann.tar.gz", "ann"])(
  "%s is named after ann",
  (name) => expect(stemOf(name)).toBe("ann"),
);
