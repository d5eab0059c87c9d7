import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["{packages,apps,tools}/*/test/**/*.test.ts", "test/*.test.ts"],
    // Many tests compile and run real programs. This only catches a test that is stuck.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});
