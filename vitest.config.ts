import { availableParallelism } from "node:os";
import { defineConfig, type TestProjectInlineConfiguration } from "vitest/config";

const testFolders = ["{packages,apps,tools}/*/test", "test"];
const inTestFolders = (pattern: string) => testFolders.map((dir) => `${dir}/${pattern}`);
// These start processes or read files outside the checkout, so turbo never caches them.
const realRuns = inTestFolders("{real-runs,*course-data}.test.ts");
const withoutProcesses = { exclude: realRuns, setupFiles: ["test/no-processes.ts"] };

export default defineConfig({
  test: {
    // The slow tests mostly wait for other processes, so no core needs to be left free.
    maxWorkers: availableParallelism(),
    // `pnpm test:system` runs the project "system", and `pnpm test` runs all the others.
    projects: [
      // These files share their modules, which saves loading the whole grader for each of them.
      project({
        name: "logic",
        include: ["{packages,tools}/*/test/*.test.ts"],
        isolate: false,
        ...withoutProcesses,
      }),
      // The games' tests replace a module, so each of their files needs modules of its own.
      project({ name: "game-logic", include: ["apps/*/test/*.test.ts"], ...withoutProcesses }),
      project({ name: "repository", include: ["test/*.test.ts"], ...withoutProcesses }),
      project({ name: "real-runs", include: realRuns }),
      project({ name: "system", include: inTestFolders("system/**/*.test.ts") }),
    ],
  },
});

/** A project does not extend the root, since an inherited maxWorkers would override the flag. */
function project(test: TestProjectInlineConfiguration["test"]): TestProjectInlineConfiguration {
  return {
    oxc: { jsx: { runtime: "automatic", importSource: "preact" } },
    // Many tests compile and run real programs. These limits only catch a test that is stuck.
    test: { testTimeout: 180_000, hookTimeout: 180_000, ...test },
  };
}
