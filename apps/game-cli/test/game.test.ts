import { expect, test } from "vitest";
import { runInProcess } from "../../../test/game-in-process.ts";
import { folder } from "../../../test/support.ts";

const play = (alice, bob) =>
  runInProcess("game", ["alice.txt", "bob.txt"], {
    cwd: folder({ "alice.txt": alice, "bob.txt": bob }),
  });

const hand = "h 10\nc a\ns k\n";
const utf16 = Buffer.from(`\uFEFF${hand}`, "utf16le");

test.each([
  ["a clean file", hand],
  ["capitals", hand.toUpperCase()],
  ["CRLF", hand.replaceAll("\n", "\r\n")],
  ["CR", hand.replaceAll("\n", "\r")],
  ["any white space", "\n  h\t10 \n\nc\u00a0a\nsk"],
  ["a UTF-8 mark", `\uFEFF${hand}`],
  ["UTF-16 LE", utf16],
  ["UTF-16 BE", Buffer.from(utf16).swap16()],
])("reads %s", async (_, alice) => {
  expect((await play(alice, "c a\n")).stdout).toBe(
    "Alice picked matching card c a\n\nAlice's cards:\ns k\nh 10\n\nBob's cards:\n",
  );
});

test.each([
  ["c a\n\nx 3\n", 'alice.txt:3: "x 3" is no card'],
  ["c 1\n", 'alice.txt:1: "c 1" is no card'],
  ["c 2 c 3\n", "alice.txt:1:"],
  ["\x1b[2J\n", '"\\x1b[2J"'],
  ["c 2\nC 2\n", "alice.txt:2: c 2 is in this hand twice, first on line 1"],
])("refuses %j", async (alice, message) => {
  const { stdout, stderr, exitCode } = await play(alice, "");
  expect([stdout, exitCode, stderr.split("\n").length]).toEqual(["", 1, 2]);
  expect(stderr).toContain(message);
});

test.each([
  [["none", "none"], 1, "none: cannot read it: no such file"],
  [[".", "."], 1, "it is a folder"],
  [["/dev/zero", "/dev/null"], 1, "larger than the limit of 1 MiB"],
  [["one"], 2, "expected two files"],
  [["--tree", "a", "b"], 2, "Unknown option '--tree'"],
])("game %j exits with %i", async (args, status, message) => {
  const { stderr, exitCode } = await runInProcess("game", args, { cwd: folder() });
  expect(exitCode).toBe(status);
  expect(stderr).toContain(message);
});
