import { createInterface, type Interface } from "node:readline";
import { print, printable } from "@goldleaf/cli-io";

export class EndOfInput extends Error {}

/** The player pressed Ctrl-C instead of answering. */
export class Interrupted extends Error {}

/** Asks for one line at a time, of a person or of a pipe. */
export class Console {
  readonly isPerson = process.stdin.isTTY === true;
  readonly #readline: Interface;
  readonly #lines: AsyncIterator<string>;
  /** A line that was awaited when Ctrl-C came. It will answer the next question. */
  #awaited?: Promise<IteratorResult<string>>;
  #isInterrupted = false;
  #stopWaiting = () => {};

  constructor() {
    const terminal = this.isPerson && process.stdout.isTTY === true;
    this.#readline = createInterface({
      input: process.stdin,
      output: this.isPerson ? process.stdout : undefined,
      terminal,
      crlfDelay: Number.POSITIVE_INFINITY,
    });
    // The iterator keeps the lines that arrive ahead of their question.
    this.#lines = this.#readline[Symbol.asyncIterator]();
    // While readline edits a line, Ctrl-C is a key and not a signal. A half-typed answer is erased.
    this.#readline.on("SIGINT", () => {
      this.#readline.write(null, { ctrl: true, name: "e" });
      this.#readline.write(null, { ctrl: true, name: "u" });
      this.#interrupt();
    });
    process.on("SIGINT", this.#interrupt);
  }

  readonly #interrupt = () => {
    this.#isInterrupted = true;
    this.#stopWaiting();
  };

  say(line: string): void {
    print(`${printable(line)}\n`);
  }

  warn(line: string): void {
    process.stderr.write(`${printable(line)}\n`);
  }

  /**
   * The handout's getAnswer: shows a question and the answers that it takes, which are separated
   * by spaces, and returns the place of the response in that list, from 0.
   */
  async getAnswer(question: string, answers: string): Promise<number> {
    const choices = answers.split(" ");
    while (true) {
      const response = await this.#ask(`${question} (${choices.join("/")})`);
      const choice = choiceOf(response, choices);
      if (choice !== undefined) return choices.indexOf(choice);
      this.warn(`"${response.slice(0, 40)}" is not one of the answers: ${choices.join(", ")}.`);
    }
  }

  async getText(question: string): Promise<string> {
    while (true) {
      const response = await this.#ask(question);
      if (response !== "") return response;
      this.warn("The answer cannot be empty.");
    }
  }

  close(): void {
    this.#readline.close();
    process.off("SIGINT", this.#interrupt);
  }

  async #ask(prompt: string): Promise<string> {
    // A person's Enter ends the prompt's line. A pipe echoes nothing, so end it here.
    if (this.isPerson) {
      this.#readline.setPrompt(`${printable(prompt)} `);
      this.#readline.prompt();
    } else {
      this.say(prompt);
    }
    const line = await this.#nextLine();
    if (line.done) throw new EndOfInput();
    return line.value.trim();
  }

  async #nextLine(): Promise<IteratorResult<string>> {
    const line = this.#awaited ?? this.#lines.next();
    await new Promise((resolve) => {
      this.#stopWaiting = () => resolve(undefined);
      if (this.#isInterrupted) this.#stopWaiting();
      line.then(resolve, resolve);
    });
    this.#awaited = this.#isInterrupted ? line : undefined;
    if (!this.#isInterrupted) return line;
    this.#isInterrupted = false;
    if (this.isPerson) this.say("");
    throw new Interrupted();
  }
}

/** The one choice that begins with the response, in any letter case. */
export function choiceOf<T extends string>(response: string, choices: readonly T[]): T | undefined {
  const fitting = choices.filter((choice) => choice.startsWith(response.toLowerCase()));
  return fitting.length === 1 ? fitting[0] : undefined;
}
