import { getSystemErrorMap } from "node:util";

/** Something that the user can fix: shown as one line, exit status 1. */
export class UserError extends Error {}

/** A wrong command line: exit status 2. */
export class UsageError extends Error {}

/** Runs `main`, and is the one place where an error becomes a message and an exit status. */
export async function runProgram(name: string, main: () => void | Promise<void>): Promise<void> {
  try {
    await main();
  } catch (caught) {
    const error = caught as NodeJS.ErrnoException;
    if (error instanceof UserError) {
      console.error(printable(error.message));
      process.exitCode = 1;
    } else if (error instanceof UsageError || error.code?.startsWith("ERR_PARSE_ARGS")) {
      const [firstSentence = ""] = error.message.split(". ");
      console.error(`${name}: ${printable(firstSentence)}\nSee \`${name} --help\`.`);
      process.exitCode = 2;
    } else {
      throw error;
    }
  }
}

/** A system error in words, without its code and path: "no such file or directory". */
export function reasonOf(error: unknown): string {
  const { errno, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message;
}

/** Spells out control characters, so that a file's text cannot steer the terminal. */
export function printable(text: string): string {
  const hex = (char: string) => char.charCodeAt(0).toString(16).padStart(2, "0");
  return text.replace(/(?!\t)\p{Cc}/gu, (char) => `\\x${hex(char)}`);
}
