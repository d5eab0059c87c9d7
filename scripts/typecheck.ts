// `pnpm typecheck`: turbo checks each package's source, and these scripts.
import { runTool } from "./lib/repo.ts";

await runTool("turbo", [
  "run",
  "typecheck",
  "typecheck:scripts",
  "--continue=dependencies-successful",
]);
