// `pnpm test`: turbo runs each package's quick tests, except those that passed on the same files.
// `pnpm test ARGS...` gives ARGS straight to vitest, since turbo would count them in every cache key.
import { build, runTool } from "./lib/repo.ts";

const args = process.argv.slice(2);
if (args.length === 0) {
  await runTool("turbo", [
    "run",
    "test",
    "test:repository",
    "test:real-runs",
    "--continue=dependencies-successful",
  ]);
} else {
  await build();
  await runTool("vitest", ["run", "--project=!system", ...args]);
}
