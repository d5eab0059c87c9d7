import { filesOf } from "@goldleaf/base";
import type { Input } from "@goldleaf/inputs";
import type { Job, Limits, Machine, Outcome, Talk } from "@goldleaf/sandbox";
import { split } from "shlex";
import type { Program } from "#build";
import type { Assignment, Group } from "#model";

/** Runs the instructor's own commands, such as `generate` and `explain`. They are trusted. */
export class InstructorCommands {
  readonly #assignment: Assignment;
  readonly #machine: Machine;
  readonly #program: Program;

  /** `program` has no files, and runs its jobs where the machine's trusted commands do. */
  constructor(assignment: Assignment, machine: Machine, program: Program) {
    this.#assignment = assignment;
    this.#machine = machine;
    this.#program = program;
  }

  /** A command as words, with its placeholders filled in. */
  words(command: string, values: Record<string, string> = {}): string[] {
    const { installed, assignmentDir = this.#assignment.dir } = this.#machine;
    const all: Record<string, string> = { assignment: assignmentDir, ...values };
    const fill = (word: string) =>
      word.replace(/\{(assignment|seed|out)\}/g, (raw, name) => all[name] ?? raw);
    const [program = "", ...args] = split(command).map(fill);
    return [...(installed.get(program) ?? [program]), ...args];
  }

  run(job: Job): Promise<Outcome> {
    return this.#program.run(job);
  }

  /** Runs a job that talks to a program which is running already. */
  runAsPartner(job: Job, talk: Talk): Promise<Outcome> {
    return this.#program.runDirectly({ ...job, talks: true }, { talk, isPartner: true });
  }

  /** Changes whenever the commands might behave differently. */
  get fingerprint(): string {
    return this.#program.fingerprint;
  }

  limitsFor(group: Group): Limits {
    return this.#program.recipe.limitsFor(group.limits);
  }

  /** Gives a command an input and the provided files as a program gets them, under the reference's limits. */
  runOn(command: string, input: Input, group: Group): Promise<Outcome> {
    return this.run(this.jobOn(this.words(command), input, group));
  }

  jobOn(words: string[], { args, files, stdin }: Input, group: Group): Job {
    const limits = this.limitsFor(group);
    const provided = [this.#assignment.submission.provide, group.provide].flatMap((folder) =>
      folder ? [...filesOf(folder.tree)] : [],
    );
    return { argv: [...words, ...args], files: new Map([...provided, ...files]), stdin, limits };
  }
}
