// The one run of the built `game` in `pnpm test`. Its other tests start no process.
import { expect, test } from "vitest";
import { folder, start } from "../../../test/support.ts";

test("game plays two hands", async () => {
  const cwd = folder({ "alice.txt": "h 10\nc a\n", "bob.txt": "c a\n" });
  expect(await start("game", ["alice.txt", "bob.txt"], { cwd })).toMatchObject({
    stdout: "Alice picked matching card c a\n\nAlice's cards:\nh 10\n\nBob's cards:\n",
    stderr: "",
    exitCode: 0,
  });
});
