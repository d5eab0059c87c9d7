import { createRequire } from "node:module";

/** A package manager may let each package see only what it depends on, so this goes one step at a time. */
const requireOfCore = ["jest-cli", "@jest/core"].reduce(
  (from, name) => createRequire(from.resolve(name)),
  createRequire(require.main?.filename as string),
);

/** Loads a part of the Jest that is running. */
export const requireFromJest = (name: "jest-circus/runner" | "@jest/transform") =>
  name === "@jest/transform"
    ? requireOfCore(name)
    : createRequire(requireOfCore.resolve("jest-config"))(name);
