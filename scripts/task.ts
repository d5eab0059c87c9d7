// `pnpm lint`, `pnpm typecheck` and `pnpm test`: `task.ts NAME ARGS...` has turbo run the root script
// NAME with ARGS, after the builds that turbo.json says it needs.
import { execa } from "execa";
import { build, root, turboEnv } from "./lib/repo.ts";

const [name, ...args] = process.argv.slice(2);
// Each tool's output appears as it is written, with no prefix and in no folded group.
const flags = ["--log-prefix=none", "--log-order=stream"];

// turbo counts the arguments in the builds' cache keys too, so each new test filter would rebuild
// everything. With arguments, the builds run first and on their own.
if (args.length > 0) {
  await build();
  flags.push("--only", "--", ...args);
}

// Ctrl-C reaches turbo too. Wait until it has stopped its tasks.
process.on("SIGINT", () => {});
const { exitCode } = await execa("turbo", ["run", `//#${name}`, ...flags], {
  cwd: root,
  env: turboEnv,
  stdio: "inherit",
  reject: false,
});
process.exitCode = exitCode ?? 130;
