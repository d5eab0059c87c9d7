import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { userEnv } from "../scripts/lib/user-env.ts";
import { root } from "./support.ts";

/** Copies the checkout to `home`/goldleaf with nothing installed or built. Returns execa's options for a user there. */
export async function freshClone(home) {
  const cwd = join(home, "goldleaf");
  const listed = await execa("git", ["ls-files", "-z", "-co", "--exclude-standard"], { cwd: root });
  for (const path of listed.stdout.split("\0"))
    if (path && existsSync(join(root, path))) cpSync(join(root, path), join(cwd, path));

  const own = userEnv();
  const env = {
    ...own,
    PATH: `${join(home, "prefix/bin")}:${own.PATH}`,
    npm_config_prefix: join(home, "prefix"),
    XDG_CACHE_HOME: join(home, "cache"),
  };
  return { cwd, env, extendEnv: false, all: true };
}
