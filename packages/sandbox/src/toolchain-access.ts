// Under root, programs run as another user, who may be denied a folder that the grader can read.
import { statSync } from "node:fs";
import { GraderError } from "@goldleaf/base";
import { quote } from "shlex";
import { helperLimits } from "./limits.ts";
import type { Sandbox } from "./machine.ts";

/** Folders deeper than this are not looked at, since a toolchain can hold tens of thousands of files. */
const depth = 4;

const script = `for dir; do [ -x "$dir" ] || { echo "$dir"; exit 3; }; done
find -H "$@" -maxdepth ${depth} ! -type l ! -name '.*' ! -readable -print -quit 2> /dev/null`;

/** Throws if programs cannot enter a `toolchain` folder, and warns if they cannot read all of one. */
export async function requireReadableToolchain(
  sandbox: Sandbox,
  toolchain: string[],
  warn: (message: string) => void,
): Promise<void> {
  const folders = toolchain.filter((dir) =>
    statSync(dir, { throwIfNoEntry: false })?.isDirectory(),
  );
  if (folders.length === 0 || sandbox.isolation === "none") return;
  const workspace = sandbox.open({ tree: new Map(), scripts: {} });
  const job = { argv: ["/bin/sh", "-c", script, "sh", ...folders], limits: helperLimits };
  const { stdout, exitCode } = await workspace.run(job).finally(workspace.close);
  const path = stdout.toString().trim();
  if (path === "") return;
  const problem = `students' programs run as another user, who cannot read ${path} of the toolchain; allow that with: chmod -R o+rX ${quote(path)}`;
  if (exitCode === 3) throw new GraderError(problem);
  warn(problem);
}
