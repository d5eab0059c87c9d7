import { expect, test } from "vitest";
import { howToGetSandbox } from "../src/how-to-get.ts";

test("a Mac is not told to use apt", () => {
  const advice = howToGetSandbox("bubblewrap is not installed", "darwin");
  expect(advice).toMatch(/not tried.*limactl start/s);
  expect(advice).not.toContain("apt-get");
});
