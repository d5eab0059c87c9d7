import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
  test: {
    // The slow tests mostly wait for other processes, so no core needs to be left free.
    maxWorkers: availableParallelism(),
    include: ["{packages,apps,tools}/*/test/**/*.test.ts", "test/*.test.ts"],
    // Many tests compile and run real programs. This only catches a test that is stuck.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
