// `pnpm grade`, `pnpm game` and `pnpm animal`: build, then run the program in the user's current folder.
import { execa } from "execa";
import { build, type Program, programPath } from "./lib/repo.ts";

const [name, ...args] = process.argv.slice(2);
await build();

// Ctrl-C reaches the program too. Wait until it has cleaned up.
process.on("SIGINT", () => {});
const { exitCode } = await execa(process.execPath, [programPath(name as Program), ...args], {
  cwd: process.env.INIT_CWD,
  stdio: "inherit",
  reject: false,
});
process.exitCode = exitCode ?? 130;
