import { execa } from "execa";
import { folder } from "../helpers.ts";

export const shells = ["bash", "zsh"];

const withoutSettings = { bash: ["--norc", "--noediting"], zsh: ["-f", "+o", "promptsp"] };

/**
 * Types into an interactive shell, where `!` and `#` act as they do for a student, and gives all that
 * was printed. A program that reads the terminal by mistake eats the last line, which is an error.
 */
export async function paste(shell, text, cwd) {
  const { all } = await execa(shell, [...withoutSettings[shell], "-i", "-s"], {
    cwd,
    input: `${text}\necho "status $? at the end"\n`,
    env: { PS1: "", PS2: "", HISTFILE: "", TMPDIR: folder() },
    all: true,
    detached: true,
    reject: false,
    timeout: 60_000,
  });
  if (!/status \d+ at the end/.test(all))
    throw new Error(`${shell} did not reach the end:\n${all}`);
  return all;
}
