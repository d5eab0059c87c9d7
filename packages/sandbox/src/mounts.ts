// What a bubblewrap sandbox sees of the machine's files.
import { existsSync, lstatSync, readdirSync, readlinkSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { isInside, realPath } from "@goldleaf/base";
import type { Host, SandboxOptions } from "./machine.ts";

const systemFolders = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"];

/** The parts of /etc without which installed languages and their libraries do not work. */
const languageSettings =
  /^(alternatives|ld\.so\..*|java.*|maven|python.*|perl|php|mono|R|ghc.*|fonts|matplotlibrc|protocols|services|mime\.types)$/;

/** bubblewrap's arguments for the system, the toolchain and the runner, with the secrets covered. */
export function readOnlyMounts(host: Host, { toolchain, secrets }: SandboxOptions): string[] {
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
  const isInHiddenFolder = (path: string) =>
    hiddenFolders.some((dir) => path !== dir && isInside(path, dir));
  const node = nodeFiles(host, (path) => isMounted(path) && !isInHiddenFolder(path));

  const bind = (path: string) => [...openParents(path), "--ro-bind", path, path];
  return [
    ...links.flatMap((path) => ["--symlink", readlinkSync(path), path]),
    ...[...new Set(folders)].flatMap(bind),
    ...outermost.flatMap(hide),
    ...[...new Set([...folders.filter(isInHiddenFolder), ...node])].flatMap(bind),
    ...hiddenFolders.flatMap((path) => ["--remount-ro", path]),
    ...["--ro-bind", host.scripts.runner, "/runner.cjs"],
  ];
}

/** bubblewrap would make a mount's parent folders for their owner alone. */
function openParents(path: string): string[] {
  const parts = path.split("/").slice(1, -1);
  return parts.flatMap((_, i) => ["--dir", `/${parts.slice(0, i + 1).join("/")}`]);
}

/** A Node from nvm, conda or the like: its binary and libraries, but nothing that lies beside them. */
function nodeFiles({ node }: Host, isVisible: (path: string) => boolean): string[] {
  if (isVisible(node.path)) return [];
  const libraries = node
    .libraries()
    .filter((path) => path.startsWith("/"))
    .map((path) => resolve(path));
  return [node.path, ...libraries.filter((path) => !isVisible(path))];
}
