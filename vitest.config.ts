import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
  // The grader finds its install from the folder of its bundle, also when a test imports its source.
  define: {
    __dirname: JSON.stringify(fileURLToPath(new URL("tools/grader/dist", import.meta.url))),
  },
  test: {
    // The slow tests mostly wait for other processes, so no core needs to be left free.
    maxWorkers: availableParallelism(),
    include: ["{packages,apps,tools}/*/test/**/*.test.ts", "test/*.test.ts"],
    // Many tests compile and run real programs. This only catches a test that is stuck.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
