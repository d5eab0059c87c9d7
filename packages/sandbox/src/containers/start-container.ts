// Starts one container with a runner inside. It has no network, and mounts nothing from this machine.
import { spawn } from "node:child_process";
import { type Connection, lastWordsOf } from "../connection.ts";
import { readFrames, writeFrame } from "../frames.ts";
import { newFolderId } from "../level.ts";
import type { Host } from "../machine.ts";
import type { Engine } from "./engine.ts";
import { type Image, nodeFolder } from "./image.ts";

export interface ContainerPlan {
  host: Host;
  engine: Engine;
  image: Image;
  /** The runner's code. It is sent to each container, so a new Goldleaf needs no new image. */
  runner: Buffer;
  /** The file of a filter of system calls under which address randomisation can be turned off. */
  filter?: string;
}

/** The limits that cannot change after a container has started. */
export interface Room {
  diskMiB: number;
  processes: number;
}

/** Only the runner may write here. */
export const ownFolder = "/goldleaf";
const scratchFolders = ["/box", "/tmp"];
/** Some engines make the last three writable. */
export const sharedFolders = [
  ...scratchFolders,
  "/dev/shm",
  "/dev/mqueue",
  "/var/tmp",
  "/run/lock",
];

/** Podman allows a container this many processes by default. */
export const usualProcesses = 2048;

/** Reads the runner's code from stdin, and leaves the rest of the input to it. */
const loader = (bytes: number) =>
  `process.stdin.on("readable", function load() { const code = process.stdin.read(${bytes}); if (code?.length === ${bytes}) { process.stdin.off("readable", load); new Function("require", "" + code)(require); } })`;

export function startContainer(plan: ContainerPlan, { diskMiB, processes }: Room): Connection {
  const { host, engine, image, runner, filter } = plan;
  const name = `goldleaf-${newFolderId()}`;
  const tmpfs = (dir: string, mode: number) =>
    `--tmpfs=${dir}:rw,exec,mode=${mode},size=${diskMiB}m`;
  const [program, ...words] = [
    ...(filter ? ["setarch", "-R"] : []),
    ...[`${nodeFolder}/bin/node`, "--v8-pool-size=1", "-e", loader(runner.length)],
  ];
  const args = [
    ["run", "--rm", "--interactive", `--name=${name}`, "--label=goldleaf", "--pull=never"],
    [
      "--network=none",
      "--hostname=localhost",
      "--read-only",
      "--log-driver=none",
      "--no-healthcheck",
    ],
    // The runner is root, and starts each program as another user.
    ["--user=0:0", "--cap-drop=ALL", "--cap-add=SETUID", "--cap-add=SETGID"],
    ["--security-opt=no-new-privileges", ...(filter ? [`--security-opt=seccomp=${filter}`] : [])],
    [
      ...scratchFolders.map((dir) => tmpfs(dir, 1777)),
      tmpfs(ownFolder, 755),
      `--shm-size=${diskMiB}m`,
    ],
    processes > usualProcesses ? [`--pids-limit=${processes}`] : [],
    // Otherwise Podman would read Ctrl-P Ctrl-Q within a student's file as the command to detach.
    engine.isPodman ? ["--detach-keys=", "--read-only-tmpfs=false", "--http-proxy=false"] : [],
    ["--workdir=/", `--entrypoint=${program}`, image.id, ...words],
  ].flat();
  // Ctrl-C must not reach the client, which would then exit and leave the container running. Closing the
  // client's input stops both of them.
  const client = spawn(engine.name, args, { env: host.env, detached: true });
  client.stdin.on("error", () => {}).write(runner);
  const remove = () => engine.run(["rm", "--force", name]).catch(() => {});
  return {
    send: (request) => void (client.stdin.writable && writeFrame(client.stdin, request)),
    listen: (listener) => readFrames(client.stdout, listener),
    close: () => void client.stdin.end(),
    kill: () => void remove().then(() => client.kill("SIGKILL")),
    ended: lastWordsOf(client),
  };
}
