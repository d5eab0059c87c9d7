import { statSync } from "node:fs";
import { resolve } from "node:path";
import { split } from "shlex";
import type { KeyPath, YamlFile } from "./yaml-file.ts";

/** Gathers all of an assignment's mistakes, so that they can be reported together. */
export class Mistakes {
  readonly #yaml: YamlFile<unknown>;
  readonly #lines: Set<string>;

  constructor(yaml: YamlFile<unknown>) {
    this.#yaml = yaml;
    this.#lines = new Set(yaml.mistakes);
  }

  get lines(): string[] {
    return [...this.#lines];
  }

  /** Adds a mistake, unless it only follows from a mistake at one of the keys in `unlessFaulty`. */
  add(key: KeyPath, problem: string, unlessFaulty: KeyPath[] = []): undefined {
    if (unlessFaulty.some(this.#yaml.isFaulty)) return;
    this.#lines.add(`${this.#yaml.placeOf(key)}: ${problem}`);
  }

  /** Adds mistakes from other files. Each line already starts with its location. */
  addPlaced(lines: string[]): void {
    for (const line of lines) this.#lines.add(line);
  }

  /**
   * Checks one of the instructor's commands, which will run in a scratch folder. `dir` is the
   * assignment's folder.
   */
  checkInstructorCommand(key: KeyPath, command: string | undefined, dir: string): void {
    if (command?.includes("{assignment}\\")) this.add(key, "write paths with /, not \\");
    const isOwnFile = (word: string) =>
      /^[^/].*[./]/.test(word) && statSync(resolve(dir, word), { throwIfNoEntry: false })?.isFile();
    const relative = split(command ?? "")
      .find(isOwnFile)
      ?.replace(/^\.\//, "");
    if (relative) this.add(key, `this runs in a scratch folder, so write {assignment}/${relative}`);
  }

  /** Checks a text that is used inside the students' sandbox. */
  checkSandboxText(key: KeyPath, text: string | undefined): void {
    if (!text?.includes("{assignment}")) return;
    this.add(key, "a submission cannot see {assignment}; use provide to give it your files");
  }
}
