import { randomInt } from "node:crypto";
import { digest, fileEntry, MiB, sizeOf, type Tree, under } from "@goldleaf/base";
import { type IsolationLevel, plainEnv, prlimit } from "../level.ts";
import { firstUid, lastUid } from "../other-user.ts";
import type { ContainerSupply } from "./container-supply.ts";
import { nodeFolder } from "./image.ts";
import { type ContainerPlan, ownFolder, sharedFolders } from "./start-container.ts";

const runnerThreads = 16;

/**
 * The kernel counts a user's processes across containers, so containers that run at the same time get
 * different users.
 */
const busyUids = new Set<number>();

function claimUid(): number {
  let uid = randomInt(firstUid, lastUid + 1);
  while (busyUids.has(uid) && busyUids.size <= lastUid - firstUid)
    uid = uid === lastUid ? firstUid : uid + 1;
  busyUids.add(uid);
  return uid;
}

/**
 * `toolchain` lists folders of the image. The `files` are put in `ownFolder`, where programs can read them
 * but cannot change them.
 */
export function containerLevel(
  { image, filter }: ContainerPlan,
  supply: ContainerSupply,
  toolchain: string[],
  files: () => Tree = () => new Map(),
): IsolationLevel {
  const { HOME: _, PATH: imagePath, ...imageEnv } = image.env;
  const folders = [
    ...toolchain.flatMap((dir) => [`${dir}/bin`, dir]),
    ...(imagePath?.split(":") ?? []),
    ...["/usr/local/bin", "/usr/bin", "/bin", `${nodeFolder}/bin`],
  ];
  const path = [...new Set(folders)].join(":");

  const prepare: IsolationLevel["prepare"] = async (runner) => {
    const { treeBytes, limits, scripts } = runner;
    const wrappers: Tree = new Map(
      Object.entries(scripts).map(([name, body]) => [
        name,
        fileEntry(`#!/bin/sh\n${body}\n`, true),
      ]),
    );
    const fixedFiles = new Map(under(ownFolder, new Map([...files(), ...under("bin", wrappers)])));
    const uid = claimUid();
    const setup = {
      folder: "/box/run",
      uid,
      ownProcesses: "all" as const,
      sharedFolders,
      // valgrind does not start under the huge limit on open files that some engines set.
      launcher: prlimit(runner).toSpliced(1, 0, "--nofile=4096:"),
      env: { ...imageEnv, ...plainEnv(path) },
      scripts: `${ownFolder}/bin`,
      fixedFiles,
      outOfMemory: "the container engine ran out of memory; give it more, or lower --jobs",
    };
    // Leave room for inputs, and for the runner to notice that the limit was passed before the disk is
    // full.
    const diskMiB = (treeBytes + sizeOf(fixedFiles)) / MiB + limits.diskMiB + 128;
    const connection = supply.take({ diskMiB, processes: limits.processes + runnerThreads });
    return { connection, setup, release: () => busyUids.delete(uid) };
  };
  return { isolation: "container", path, image: digest(image.id, filter, path), prepare };
}
