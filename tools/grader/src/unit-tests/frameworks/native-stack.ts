// Reads what drivers/native/where.c prints about a crash, an exit, a hang or a throw.

import type { Tree } from "@goldleaf/base";
import type { Outcome } from "@goldleaf/sandbox";
import { requireBuilt } from "#build";
import type { Frame } from "#model";
import { driversOf } from "./drivers.ts";
import type { Project, RunCommand } from "./framework.ts";

export const whereEnv = { GOLDLEAF_WHERE: "1" };

/** The object of where.c, which a test's program is linked with. */
export async function whereObject(project: Project, options = ""): Promise<Tree> {
  const built = await project.buildOnce(
    driversOf("native"),
    `cc -c -fPIC ${options} -o .goldleaf/where.o .goldleaf/where.c`,
  );
  return requireBuilt(built, "the reader of stacks");
}

/** The last stack of this `kind` that `program` printed, with its files and lines. */
export async function nativeStack(
  { stdout }: Outcome,
  kind: "stopped" | "thrown",
  program: string,
  run: RunCommand,
): Promise<Frame[]> {
  const [, block = ""] =
    [
      ...stdout
        .toString("latin1")
        .matchAll(new RegExp(`^goldleaf-${kind}\\n([^]*?)^goldleaf-end`, "gm")),
    ].at(-1) ?? [];
  // A frame is an offset in the program, or else its address.
  const addresses = block.split("\n").flatMap((line) => {
    const [, offset, address] = line.startsWith(program)
      ? (/\(\+(0x\w+)\)|\[(0x\w+)\]/.exec(line) ?? [])
      : [];
    const found = offset ?? (line.includes("+0x") ? undefined : address);
    return found ? `0x${(BigInt(found) - 1n).toString(16)}` : [];
  });
  if (addresses.length === 0) return [];
  const places = await run({
    argv: ["addr2line", "-C", "-f", "-i", "-e", program, ...new Set(addresses)],
  });
  return [...places.stdout.toString().matchAll(/^(.*)\n(\/.*?):(\d+)/gm)].map(
    ([, name = "", file = "", line]) => ({
      file,
      line: Number(line),
      function: name.includes("(") ? name : `${name.replace(/.*::/, "")}()`,
    }),
  );
}

/** The function that a test called, and that the student has only declared. */
export const missingFunction = ({ stdout }: Outcome): string | undefined =>
  /^goldleaf-missing (.*)/m.exec(stdout.toString())?.[1];
