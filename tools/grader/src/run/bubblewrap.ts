import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { runnerPath } from "../base/install.ts";
import { isInside, realPath } from "../base/paths.ts";
import { MiB } from "../base/tree.ts";
import { claimUser } from "./other-user.ts";
import { plainEnv, prlimit, runnerCommand, type Sandbox } from "./sandbox.ts";

export interface View {
  path: string;
  /** Folders outside /usr that programs may read. */
  toolchain: string[];
  /** What programs must not read, even if it lies in a folder that they may. */
  secrets: string[];
}

const systemFolders = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"];

/** The parts of /etc without which installed languages do not start. */
const languageSettings = /^(alternatives|ld\.so\..*|java.*|python.*|perl|php|mono|R|ghc.*)$/;

const dropCapabilities = ["setpriv", "--inh-caps=-all", "--ambient-caps=-all", "--"];
const runnerThreads = 4;

/** `canSize` is whether this bubblewrap knows --size, which came with version 0.7. */
export function bubblewrap(view: View, canSize: boolean): Sandbox {
  const isRoot = process.getuid?.() === 0;
  // Limits that programs inherit from the runner save a process a case. But root in a user namespace
  // is not exempt from the one on processes, and has more of them than that.
  const inherits = !isRoot || /^\s*0\s+0\s/.test(readFileSync("/proc/self/uid_map", "latin1"));
  const mounts = readOnlyMounts(view);

  const prepare: Sandbox["prepare"] = async (treeBytes, limits) => {
    // Room for inputs, and for the runner to see the limit passed before the disk is full.
    const diskBytes = treeBytes + (limits.diskMiB + 256) * MiB;
    const kernel = prlimit(treeBytes, {
      ...limits,
      processes: limits.processes + (isRoot ? 0 : runnerThreads),
    });
    const user = isRoot ? await claimUser() : undefined;
    const size = canSize ? ["--size", String(Math.ceil(diskBytes))] : [];
    const scratch = (path: string) => ["--perms", "1777", ...size, "--tmpfs", path];
    const command = [
      ["bwrap", "--die-with-parent", "--new-session", "--as-pid-1", "--hostname", "goldleaf"],
      ["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"],
      // Programs must not be able to trace the runner. Under root they are another user. Otherwise
      // the runner holds a capability that they drop, and the kernel guards it for that reason.
      isRoot
        ? [
            "--cap-drop",
            "ALL",
            ...["SETUID", "SETGID", "SETPCAP"].flatMap((cap) => ["--cap-add", `CAP_${cap}`]),
          ]
        : ["--unshare-user", "--cap-add", "CAP_KILL"],
      ["--proc", "/proc", "--dev", "/dev"],
      ["/box", "/tmp", "/dev/shm"].flatMap(scratch),
      mounts,
      ["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/"],
      // Or the kernel takes each start of a program by root for a gain, and resets its personality.
      isRoot ? ["setpriv", "--bounding-set=-all,+setuid,+setgid", "--"] : [],
      inherits ? kernel : [],
      runnerCommand("/runner.cjs"),
    ].flat();
    const setup = {
      folder: "/box/run",
      uid: user?.uid,
      family: "everyone" as const,
      commons: ["/box", "/tmp", "/dev/shm"],
      launcher: isRoot ? (inherits ? [] : kernel) : dropCapabilities,
      env: plainEnv(view.path),
    };
    return { command, setup, release: user?.release };
  };
  return { isolation: "bubblewrap", path: view.path, prepare };
}

function readOnlyMounts({ toolchain, secrets }: View): string[] {
  const system = systemFolders.filter(existsSync);
  const links = system.filter((path) => lstatSync(path).isSymbolicLink());
  const settings = readdirSync("/etc").filter((name) => languageSettings.test(name));
  const folders = [
    ...system.filter((path) => !links.includes(path)),
    ...settings.map((name) => `/etc/${name}`).filter(existsSync),
    ...toolchain.flatMap((dir) => [dir, realPath(dir)]),
  ];
  const isMounted = (path: string) => [...folders, ...links].some((dir) => isInside(path, dir));

  // A secret is hidden under each name that a mount gives it.
  const hidden = secrets
    .filter(existsSync)
    .map(realPath)
    .flatMap((secret) =>
      folders
        .filter((dir) => isInside(secret, realPath(dir)))
        .map((dir) => dir + secret.slice(realPath(dir).length)),
    );
  const outermost = [...new Set(hidden)].filter(
    (path) => !hidden.some((other) => other !== path && isInside(path, other)),
  );

  const hiddenFolders = outermost.filter((path) => statSync(path).isDirectory());
  const hide = (path: string) =>
    hiddenFolders.includes(path) ? ["--tmpfs", path] : ["--ro-bind", "/dev/null", path];
  // A toolchain or Node may itself lie in a hidden folder, as a virtual environment often does.
  const isBuried = (path: string) =>
    hiddenFolders.some((dir) => path !== dir && isInside(path, dir));
  const node = nodeFiles((path) => isMounted(path) && !isBuried(path));

  const bind = (path: string) => [...openParents(path), "--ro-bind", path, path];
  return [
    ...links.flatMap((path) => ["--symlink", readlinkSync(path), path]),
    ...[...new Set(folders)].flatMap(bind),
    ...outermost.flatMap(hide),
    ...[...new Set([...folders.filter(isBuried), ...node])].flatMap(bind),
    ...hiddenFolders.flatMap((path) => ["--remount-ro", path]),
    ...["--ro-bind", runnerPath, "/runner.cjs"],
  ];
}

/** bubblewrap would make a mount's parent folders for their owner alone. */
function openParents(path: string): string[] {
  const parts = path.split("/").slice(1, -1);
  return parts.flatMap((_, i) => ["--dir", `/${parts.slice(0, i + 1).join("/")}`]);
}

/** A Node from nvm, conda or the like: its binary and libraries, but nothing that lies beside them. */
function nodeFiles(isVisible: (path: string) => boolean): string[] {
  if (isVisible(process.execPath)) return [];
  const { sharedObjects } = process.report.getReport() as { sharedObjects: string[] };
  const libraries = sharedObjects
    .filter((path) => path.startsWith("/"))
    .map((path) => resolve(path));
  return [process.execPath, ...libraries.filter((path) => !isVisible(path))];
}
