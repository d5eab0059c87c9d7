import { expect, test } from "vitest";
import { folder, graded, right, shout, under } from "../helpers.ts";

const wrong = "cat\n";

test.each([
  [
    { build: "sort -o a.out main.sh", run: "sh a.out" },
    { "main.sh": right, "old/a.out": wrong },
  ],
  [{ build: "cat src/*.sh > prog", run: "sh prog" }, { "src/a.sh": right }],
  [{ ignore: ["backup/"] }, { "backup/main.sh": wrong, "hw/main.sh": right }],
])("finds the top folder by %j", async (submission, files) => {
  const cwd = folder({ ...shout({ submission }), ...under("s", files) });
  expect((await graded(cwd, ["check", "hw", "s"])).score).toBe(10);
});
