// Analyzes another grader's shell lines without running them.
import type { Tree } from "@goldleaf/base";
import { type Command, parse, type Statement, type Word, type WordPart } from "unbash";

const isLiteral = (part: WordPart): boolean =>
  part.type === "DoubleQuoted"
    ? part.parts.every(isLiteral)
    : part.type === "Literal" || part.type === "SingleQuoted";

const isPlain = ({ text, parts = [] }: Word) => parts.every(isLiteral) && !text.startsWith("~");

/** The words of a line that is just one command, with nothing for a shell to do. */
export function plainWords(line: string): string[] | undefined {
  const { commands, errors = [] } = parse(line);
  const [statement] = commands;
  if (statement === undefined) return line.trim() === "" ? [] : undefined;
  const { command, pos, end } = statement;
  const isWhole = errors.length === 0 && line.slice(pos, end) === line.trim();
  if (!isWhole || command.type !== "Command" || command.end !== end || command.name === undefined)
    return undefined;
  const words = [...command.prefix, command.name, ...command.suffix];
  return words.every((word): word is Word => word.type === "Word" && isPlain(word))
    ? words.map(({ value }) => value)
    : undefined;
}

/** Reads a line that only starts `program`, perhaps with one of the `files` as its stdin. */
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

/** The commands that a script runs one after another. A whole `if` or loop counts as one command. */
export function commandsIn(script: string): string[] {
  const text = script.replaceAll("\\\n", " ");
  return parse(text).commands.flatMap(({ command }) => {
    const { commands = [command], operators = [] } = command.type === "AndOr" ? command : {};
    // What follows `||` belongs to the command before it.
    const starts = commands.filter((_, at) => operators[at - 1] !== "||");
    const ends = commands.filter((_, at) => operators[at] !== "||");
    return starts.map(({ pos }, at) => text.slice(pos, ends[at]?.end));
  });
}

/** The words of each simple command in a line, with the files that it reads or writes by redirection. */
export function simpleCommandsIn(line: string): { words: string[]; written: string[] }[] {
  const within = (node: Statement["command"]): Command[] =>
    node.type === "Command"
      ? [node]
      : node.type === "AndOr" || node.type === "Pipeline"
        ? node.commands.flatMap(within)
        : [];
  const textOf = (word: Word | undefined) => word?.value.replace(/^\.\//, "") ?? [];
  return parse(line)
    .commands.flatMap(({ command }) => within(command))
    .map(({ name, args, redirects }) => {
      const files = redirects.filter((redirect) => redirect.type === "Redirect");
      const words = [
        name,
        ...args.filter((arg) => arg.type === "Word"),
        ...files.map(({ target }) => target),
      ];
      const written = files
        .filter(({ operator }) => operator.includes(">"))
        .map(({ target }) => target);
      return { words: words.flatMap(textOf), written: written.flatMap(textOf) };
    });
}

const install =
  /^(sudo( -\w+)* )?(\w+=\S+ )*(apt(-get)?|add-apt-repository|pip3?|python3? -m pip|pipenv|poetry|conda|gem|brew|curl|wget|rustup|npm (i|install|ci)|yarn( install)?$|cargo install|go (get|install|mod (download|tidy)))(\s|$)/;

export const isInstall = (command: string): boolean => install.test(command);

export const withoutInstalls = (line: string): string =>
  commandsIn(line).some(isInstall)
    ? commandsIn(line)
        .filter((command) => !isInstall(command))
        .join(" && ")
    : line;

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
