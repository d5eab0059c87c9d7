// The one run of the built `animal` in `pnpm test`. The tests in system/ have terminals and signals.
import { expect, test } from "vitest";
import { folder, read, start } from "../../../test/support.ts";

test("animal learns a thing, saves it, and guesses it", async () => {
  const cwd = folder();
  const input = "animal\na cow\nanimal\nyes\nsave\nquit\n";
  expect(await start("animal", [], { cwd, input })).toMatchObject({
    stdout: expect.stringContaining("Is it a cow?"),
    stderr: "",
    exitCode: 0,
  });
  expect(read(cwd, "animalData")).toBe("T: Is it a cow?\n N:\n N:\nN:\nN:\n");
});
