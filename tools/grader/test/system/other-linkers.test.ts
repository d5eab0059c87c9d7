// Apple's linker refuses GNU's options. A stand-in that does the same comes first on the PATH.
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { folder, graded } from "../helpers.ts";
import { labFiles, needLab } from "./labs.ts";

const linker = `#!/bin/sh
for word; do case $word in --allow-multiple-definition|--no-demangle|--version) echo "ld: unknown option: $word" >&2; exit 1 ;; esac; done
[ "$*" = -v ] && { echo "@(#)PROGRAM:ld PROJECT:ld-1053.12" >&2; exit; }
exec /usr/bin/ld "$@"`;

test("a student's own main builds with the tests, in grade check and in the line to paste", async (context) => {
  needLab(context, "googletest");
  const cwd = folder({ ...labFiles("googletest"), "kit/bin/ld": linker });
  chmodSync(join(cwd, "kit/bin/ld"), 0o755);
  const env = { PATH: `${join(cwd, "kit/bin")}:${process.env.PATH}` };
  const control = await execa("g++", ["-Wl,--allow-multiple-definition", "class/right/calc.cpp"], {
    cwd,
    env,
    reject: false,
  });
  expect(control.stderr).toContain("unknown option");

  const { score, checks } = await graded(cwd, ["check", "hw", "class/wrong", "--toolchain", "kit"]);
  const { command } = checks.find(({ status }) => status !== "passed");
  expect(score).toBe(2);
  const pasted = await execa("sh", ["-c", command], { cwd, env, reject: false });
  expect(pasted.stdout, `${command}\n${pasted.stderr}`).toContain("1 FAILED TEST");
});
