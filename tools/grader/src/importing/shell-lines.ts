// What can be told from another grader's shell lines without running them.
import type { Tree } from "@goldleaf/base";
import { split } from "shlex";

/** The words of a line that is just one command, with nothing for a shell to do. */
export function plainWords(line: string): string[] | undefined {
  const unquoted = line.replace(/'[^']*'|"[^"$`\\]*"/g, "''");
  return /[;&|<>()$`\\*?~\n"]|(^|\s)#|^\s*\w+=/.test(unquoted) ||
    /'/.test(unquoted.replaceAll("''", ""))
    ? undefined
    : split(line);
}

/** For a line that only starts `program`, perhaps with one of the `files` as its input. */
export function plainCall(
  line: string,
  program: string,
  files: Tree,
): { args: string[]; stdin?: string } | undefined {
  const [, command = line, stdin] = /^(.*?)\s*<\s*([\w./-]+)$/.exec(line) ?? [];
  const [first, ...args] = plainWords(command) ?? [];
  return first === program && (stdin === undefined || files.has(stdin))
    ? { args, stdin }
    : undefined;
}

/** The commands of a script or of a line, less its comments. */
export const commandsIn = (script: string): string[] =>
  script
    .replaceAll("\\\n", " ")
    .split("\n")
    .filter((line) => !/^\s*#/.test(line))
    .flatMap((line) => line.match(/(?:'[^']*'|"[^"]*"|&(?!&)|[^;&])+/g) ?? [])
    .map((command) => command.replace(/^&/, "").trim())
    .filter(Boolean);

const install =
  /^(sudo( -\w+)* )?(\w+=\S+ )*(apt(-get)?|add-apt-repository|pip3?|python3? -m pip|pipenv|poetry|conda|gem|brew|curl|wget|rustup|npm (i|install|ci)|yarn( install)?$|cargo install|go (get|install|mod (download|tidy)))(\s|$)/;

export const isInstall = (command: string): boolean => install.test(command);

export const isBuild = (command: string): boolean =>
  /^(make(?!.*\b(test|check|run)\w*)|gcc|g\+\+|cc|c\+\+|clang(\+\+)?|javac|rustc|cmake|cargo build|go build|chmod)(\s|$)/.test(
    command,
  );

/** Most systems have no `python`. */
export const withPython3 = (line: string): string =>
  line.replace(/(^|[;&|(]\s*)python(?=\s)/g, "$1python3");

/** The names that these commands install with a tool that `tool` matches. */
export const installedBy = (commands: string[], tool: RegExp): string[] =>
  commands
    .filter((command) => tool.test(command))
    .flatMap((command) =>
      command
        .replace(/^.*?\binstall\b|^.*/, "")
        .replace(/ -r +\S+/g, "")
        .split(/\s+/),
    )
    .filter((word) => /^[a-z][\w.+=<>~-]*$/i.test(word));
