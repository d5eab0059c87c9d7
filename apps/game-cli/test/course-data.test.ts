import { expect, test } from "vitest";
import { runInProcess } from "../../../test/game-in-process.ts";
import { courseData, read } from "../../../test/support.ts";

test("prints the five goldens of the course", async (context) => {
  const cwd = courseData(context, "cards");
  const numbered = [0, 1, 2, 3].map((n) => [`a${n}.txt`, `b${n}.txt`, `o_${n}.txt`]);
  for (const [alice, bob, golden] of [...numbered, ["acards.txt", "bcards.txt", "ab_output.txt"]]) {
    expect((await runInProcess("game", [alice, bob], { cwd })).stdout).toBe(read(cwd, golden));
  }
});
