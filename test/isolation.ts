// What the tests of the sandbox's guards share: the levels of isolation, and a way to run at each.
import { chmodSync, cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa, execaSync } from "execa";
import { need, needContainers, needRoot, needSandbox } from "./support.ts";

export const levels = [
  {
    name: "bubblewrap as root",
    isolation: "bubblewrap",
    asRoot: true,
    needs: [needRoot, needSandbox],
  },
  { name: "bubblewrap", isolation: "bubblewrap", asRoot: false, needs: [needSandbox] },
  { name: "a container", isolation: "container", asRoot: true, needs: [needContainers] },
  { name: "another user", isolation: "user", asRoot: true, needs: [needRoot] },
  {
    name: "no isolation",
    isolation: "none",
    asRoot: false,
    needs: [(context) => need(context, "prlimit")],
  },
];

/** The files of these levels are on a disk that only the sandbox has. */
export const isSandbox = (isolation) => isolation === "bubblewrap" || isolation === "container";

/** Starts Node in `cwd`. Unless `asRoot` is set, root hands over to a plain user, who must be able to read the script. */
export function startNode(cwd, args, { asRoot, env: more }) {
  const options = {
    cwd,
    reject: false,
    env: { XDG_CACHE_HOME: join(cwd, ".cache"), GITHUB_ACTIONS: undefined },
  };
  if (asRoot || process.getuid() !== 0) return execa(process.execPath, args, options);
  const user = { uid: 65534, gid: 65534 };
  // A Node in root's home must be copied. One from conda needs the libraries beside it, and must not.
  const isOpen = !execaSync(process.execPath, ["-v"], { ...options, ...user, cwd: "/" }).failed;
  const node = isOpen ? process.execPath : join(cwd, "install/node");
  if (!isOpen) cpSync(process.execPath, node);
  chmodSync(cwd, 0o777);
  const env = { ...options.env, PATH: "/usr/local/bin:/usr/bin:/bin", ...more };
  return execa(node, args, { ...options, ...user, env, extendEnv: false });
}

/** A number of seconds to sleep that no other process on the machine has in its command line. */
export const uniqueSleep = () => `20.${Math.floor(Math.random() * 1e9)}`;

export const isRunning = (word) =>
  readdirSync("/proc").some((pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(word);
    } catch {
      return false;
    }
  });
