import { expect, test } from "vitest";
import { assignmentIn, checkWith } from "./stand-in.ts";

async function judged(golden, printed, keys = {}) {
  const groups = [{ name: "image", points: 1, cases: "binary", ...keys }];
  const hw = assignmentIn({ groups }, { "binary/a/expected/stdout": Buffer.from(golden) });
  const { checks } = await checkWith(hw, `return { stdout: ${JSON.stringify(printed)} }`);
  return checks[0];
}

test.for([
  ["P\0\n", "passed"],
  ["P\0\r\n", "wrong-output"],
  ["P\0\n\n", "wrong-output"],
  ["P\0 \n", "wrong-output"],
])("against a golden that holds a NUL, %j is %s", async ([printed, status]) => {
  expect((await judged("P\0\n", printed)).status).toBe(status);
});

test("the feedback gives both sizes and the first offset that differs", async () => {
  const { message } = await judged("P\0\nxy", "P\0\r\nxy");
  expect(message).toMatch(/offset 2\b/);
  expect(message).toMatch(/\b6\b.*\b5\b|\b5\b.*\b6\b/);
});

test("a written key of comparison wins", async () => {
  expect((await judged("P\0\n", "P\0\r\n", { compare: "lines" })).status).toBe("passed");
});

test("UTF-16 with a byte-order mark is text", async () => {
  const golden = Buffer.from("\uFEFFhi\r\n", "utf16le");
  expect((await judged(golden, "hi\n")).status).toBe("passed");
});
