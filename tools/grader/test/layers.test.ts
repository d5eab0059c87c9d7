import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { folder, root } from "./helpers.ts";

test("the layer check names each breach, and nothing else", async () => {
  const source = folder({
    "model/a.ts": 'import "zod";',
    "compare/b.ts": 'import type { X } from "../report/x.ts";\nimport { y } from "../model/a.ts";',
    "grading/c.ts": 'import { execa } from "execa";\nprocess.exit(1);',
    "cli/d.ts": 'await import("../grading/c.ts");\nprocess.exit(1);',
  });
  const script = join(root, "scripts/check-layers.ts");
  const { stderr, exitCode } = await execa("tsx", [script, source], {
    preferLocal: true,
    reject: false,
  });
  expect([exitCode, stderr.split("\n")]).toEqual([
    1,
    [
      "compare/b.ts imports report/, which is a later layer",
      "grading/c.ts imports execa, but only sandbox/ starts processes",
      "grading/c.ts uses `process`, which only cli/ may",
      "model/a.ts imports zod, but model/ imports nothing",
    ],
  ]);
});
