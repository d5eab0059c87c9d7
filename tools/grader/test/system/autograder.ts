import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect } from "vitest";
import { grade, locate, need, needRoot, needSandbox, read, under, write } from "../helpers.ts";

/** Exports `assignment`, unpacks the zip, and gives a way to run its scripts as Gradescope would. */
export async function autograder(context, cwd, assignment, ...flags) {
  needRoot(context);
  needSandbox(context);
  need(context, "unzip");
  await grade(cwd, [
    "export",
    "gradescope",
    assignment,
    "--out",
    "a.zip",
    "--seed",
    "s3cret",
    ...flags,
  ]);
  const root = join(cwd, "autograder");
  for (const dir of ["submission", "results", "../opt"])
    mkdirSync(join(root, dir), { recursive: true });
  await execa("unzip", ["-q", "a.zip", "-d", join(root, "source")], { cwd });
  write(root, { "submission_metadata.json": "{}" });
  // As in an image, the folders on the PATH keep their dates. Otherwise every run would miss the cache.
  write(cwd, { "node/bin/node": "", "node/lib/.keep": "" });

  // A private file tree in which root is still root, and bubblewrap is a file that cannot be run.
  const system = ["--ro-bind", "/usr", "/usr", "--ro-bind", "/etc", "/etc"];
  for (const name of ["bin", "lib", "lib64"]) system.push("--symlink", `usr/${name}`, `/${name}`);
  const mounts = [
    ...system,
    "--dev",
    "/dev",
    "--proc",
    "/proc",
    "--perms",
    "1777",
    "--tmpfs",
    "/tmp",
  ];
  mounts.push(
    "--bind",
    root,
    "/autograder",
    "--bind",
    join(cwd, "opt"),
    "/opt",
    "--ro-bind",
    "/dev/null",
    locate("bwrap"),
  );
  mounts.push(
    ...["--ro-bind", join(cwd, "node"), "/node", "--ro-bind", process.execPath, "/node/bin/node"],
    // A Node from conda loads the libraries that lie beside it.
    ...["--ro-bind-try", join(process.execPath, "../../lib"), "/node/lib"],
    "--unshare-pid",
    "--unshare-net",
  );
  const run = (script, env = {}, args = []) =>
    execa("bwrap", [...mounts, "--cap-add", "ALL", `/autograder/source/${script}`, ...args], {
      extendEnv: false,
      env: { PATH: "/node/bin:/usr/bin:/bin", ...env },
      reject: false,
    });
  const results = async (files) => {
    write(root, under("submission", files));
    const { stderr, exitCode } = await run("run_autograder");
    expect([stderr, exitCode]).toEqual(["", 0]);
    rmSync(join(root, "submission"), { recursive: true });
    return JSON.parse(read(root, "results/results.json"));
  };
  return { root, run, results, mounts };
}
