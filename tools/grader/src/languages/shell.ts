import { escapeRegExp } from "@goldleaf/base";
import type { Language } from "./language.ts";
import { missingIn } from "./logs.ts";

/** How sh, bash, make, env, timeout and xargs say that a command does not exist. */
const notFound = [
  /^(?<reporter>\S+): (?:line )?\d+: (?:exec: )?(?<name>[\w./+-]+): (?:(?:command |cannot execute: required file )?not found|.*bad interpreter.*)$/gm,
  /^make(?:\[\d+\])?: (?<name>[\w./+-]+): (?:No such file or directory|Command not found)$/gm,
  /^\S*(?:env|timeout|xargs): (?:failed to run command )?[‘']?(?<name>[\w./+-]+)[’']?: No such file/gm,
];

/** Matches an error that stops a script. The shell starts that line with its own name or the script's. */
const fatal =
  /^(?:\S*\bsh|\S*bash|\.\/\S+): (?:line )?\d+: (?:Syntax error: |syntax error(?: near unexpected token|: unexpected end)|cannot open \S+\.sh|\w+: (?:unbound variable|parameter not set)|\S+: (?:command )?not found\n?(?![\s\S])).*/m;

export const shell: Language = {
  name: "shell",
  title: "sh",
  endings: [".sh"],
  otherEndings: [".bash"],
  interpreter: "bash",
  unsupportedFileQuirks({ path, start, commands }) {
    // The system reads a `#!` line to its very end, so it fails alike in any language.
    const isScript = /\.(ba)?sh$/i.test(path) || /^#! ?\//.test(start);
    const givenToShell = new RegExp(`\\b(ba|da|z)?sh (\\./)?${escapeRegExp(path)}(?!\\S)`);
    return isScript || givenToShell.test(commands) ? ["utf-8-mark", "crlf"] : [];
  },
  readError(stderr) {
    const line = fatal.exec(stderr)?.[0].trimEnd();
    // Any program may cause "not found" and go on, as with system("cls").
    const exitCode = line?.endsWith("not found") ? 127 : undefined;
    return line ? { line, kind: "broken", exitCode } : undefined;
  },
  readMissing: (output) => notFound.flatMap((pattern) => missingIn(output, "tool", pattern)),
};
