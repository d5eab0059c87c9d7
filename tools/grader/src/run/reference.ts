import { existsSync, readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { quote, split } from "shlex";
import type { Assignment, Case, Input } from "../assignment/model.ts";
import { instructorWords, sourceFiles } from "../assignment/sources.ts";
import { digest } from "../base/digest.ts";
import { GraderError } from "../base/errors.ts";
import { installedPrograms } from "../base/install.ts";
import { MiB } from "../base/tree.ts";
import { type Cache, Memo } from "./cache.ts";
import { choreLimits, referenceLimits } from "./limits.ts";
import { findProgram, stampOf } from "./machine.ts";
import { type Job, type Limits, type Outcome, workFolder } from "./protocol.ts";
import { unconfined } from "./sandbox.ts";
import type { Slots } from "./slots.ts";
import { Workspace } from "./workspace.ts";

/** Runs the instructor's own commands: `reference`, `generate` and `explain`. They are trusted. */
export class Reference {
  readonly limits: Limits;
  readonly #assignment: Assignment;
  readonly #workspace: Workspace;
  readonly #memo: Memo<Outcome>;
  readonly #programs = installedPrograms();

  /** `sources` is a digest of all that the commands could read; see `sourcesOf`. */
  constructor(assignment: Assignment, workspace: Workspace, cache: Cache, sources: string) {
    this.limits = referenceLimits(assignment.limits);
    this.#assignment = assignment;
    this.#workspace = workspace;
    this.#memo = new Memo(cache, sources);
  }

  /** A command as words, with its placeholders filled in. */
  words(command: string, values: Record<string, string> = {}): string[] {
    const all: Record<string, string> = { assignment: this.#assignment.dir, ...values };
    const fill = (word: string) =>
      word.replace(/\{(assignment|seed|out)\}/g, (raw, name) => all[name] ?? raw);
    const [program = "", ...args] = split(command).map(fill);
    const installed = this.#programs.get(program);
    return installed ? [process.execPath, installed, ...args] : [program, ...args];
  }

  /** Brings back the files in `outputs`, and every file that the reference wrote. */
  answer(input: Input, outputs: string[] = []): Promise<Outcome> {
    const { reference, name } = this.#assignment;
    if (reference === null) throw new GraderError(`${name} has no reference`);
    const files = outputs.filter((output) => output !== "stdout");
    return this.#on(input, reference, { outputs: files, changes: true });
  }

  explain(command: string, input: Input): Promise<Outcome> {
    return this.#on(input, command, {});
  }

  generate(command: string, seed: string, stored: Case[]): Promise<Outcome> {
    const argv = this.words(command, { seed, out: workFolder });
    // A generator may start from the stored cases, which are no part of `sources`.
    return this.#run(
      { argv, limits: choreLimits, changes: true, log: true },
      stored.map(({ input }) => input),
    );
  }

  save(): void {
    this.#memo.save();
  }

  #on({ args, files, stdin }: Input, command: string, more: Partial<Job>): Promise<Outcome> {
    const { limits } = this;
    return this.#run({ argv: [...this.words(command), ...args], files, stdin, limits, ...more });
  }

  /** A failure may be the machine's, so only a success is kept. */
  #run(job: Job, alsoReads: Input[] = []): Promise<Outcome> {
    const succeeded = ({ exitCode, limit }: Outcome) => exitCode === 0 && limit === undefined;
    return this.#memo.get(digest(job, alsoReads), () => this.#workspace.run(job), succeeded);
  }
}

/** Where the instructor's commands run: unconfined, with this install's commands on the PATH. */
export function trustedWorkspace(slots: Slots): Workspace {
  const script = (path: string) => `exec ${quote(process.execPath)} ${quote(path)} "$@"`;
  const scripts = Object.fromEntries(
    [...installedPrograms()].map(([name, to]) => [name, script(to)]),
  );
  const sandbox = unconfined(`${process.env.PATH}:${dirname(process.execPath)}`, toolSettings());
  return new Workspace({ sandbox, slots, scripts });
}

/** Of the instructor's environment, what tells a language where its parts are. */
function toolSettings(): Record<string, string> {
  const entries = Object.entries(process.env).filter(([name]) => /(PATH|HOME|ROOT)$/.test(name));
  return Object.fromEntries(entries) as Record<string, string>;
}

/** A digest of the programs and files that the instructor's commands name or could read. */
export function sourcesOf(assignment: Assignment, skipped: string[]): string {
  const named = instructorWords(assignment).map((word) =>
    findProgram(word.replaceAll("{assignment}", () => assignment.dir)),
  );
  const paths = [...installedPrograms().values(), ...named, ...sourceFiles(assignment, skipped)];
  const files = paths.filter((path) => path && existsSync(path) && statSync(path).isFile());
  const contentOf = (path = "") =>
    statSync(path).size > 4 * MiB ? stampOf(path) : [path, digest(readFileSync(path))];
  return digest(files.map(contentOf));
}
