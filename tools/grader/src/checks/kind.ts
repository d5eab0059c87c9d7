// What a kind of group is. `kinds.ts` lists them.
import type * as z from "zod";
import type { KindKeys } from "../assignment/vocabulary.ts";
import type { Variant } from "../build/build.ts";
import type { Program } from "../build/program.ts";
import type { InstructorCommands } from "../inputs/instructor-commands.ts";
import type { Instrument } from "../languages/language.ts";
import type { Assignment, Case, Group, Needs, StoredCase } from "../model/assignment.ts";
import type { Variation } from "../model/report.ts";
import type { CheckResult } from "../model/verdict.ts";
import type { CaseRunner } from "./case-runner.ts";
import type { InputDomain } from "./input-domain.ts";

export interface Kind extends KindKeys {
  /** Does the work that is the same for every student. It throws if the assignment is at fault. */
  prepare(group: Group, context: CheckContext): Promise<PreparedGroup>;
}

export interface PreparedGroup {
  group: Group;
  /** The checks that a submission fails if it cannot be run at all. */
  checks: KnownCheck[];
  /** Its cases that are folders of the assignment, with what the reference has added to them. */
  cases?: StoredCase[];
  /** The cases that it has made. */
  madeCases?: Case[];
  /** Present if its failures can be shrunk. */
  domain?: InputDomain;
  /** What it made of its cases, for `verify` to print. */
  variation?: Variation;
  /** Keys that the students' copy needs in place of what it lacks. */
  studentKeys?: Record<string, unknown>;
  /** Tries what the solution's own run does not reach. It is slow, so only `verify` and the exports ask. */
  tryThoroughly?(): Promise<unknown>;
  run(student: GradedProgram): Promise<CheckResult[]>;
}

export interface KnownCheck extends Pick<CheckResult, "name" | "weight" | "visibility"> {
  /** Other names by which `weights` may refer to it. */
  aliases?: string[];
}

/** What every group may draw on. It is made once for a whole class. */
export interface CheckContext {
  /** With all its groups, also under --group. */
  assignment: Assignment;
  seed: string;
  workers: number;
  instructor: InstructorCommands;
  /** The program that gives the right answers. */
  reference?: Program;
  solution?: Program;
  instruments: Map<string, ReadyInstrument>;
  /** The build that can record which of its lines run. Absent where no submission is graded. */
  coverageVariant?: Variant;
  /** For staff. */
  warn(message: string): void;
}

export interface ReadyInstrument {
  instrument: Instrument;
  variant: Variant;
  /** One of the groups that are graded asks for it. */
  isUsed: boolean;
  /** Why it cannot run on this machine, if it cannot. */
  whyUnusable(): Promise<string | undefined>;
}

/** The program that is being graded. */
export interface GradedProgram {
  program: Program;
  cases: CaseRunner;
  /** How many of its runs may go on at once. */
  workers: number;
}

type KeysOf<Shape extends z.ZodRawShape> = z.output<z.ZodObject<Shape>>;

interface TypedKind<Shape extends z.ZodRawShape> {
  key: keyof Shape & string;
  keys: Shape;
  needs(keys: KeysOf<Shape>): Needs;
  mistakes?(keys: KeysOf<Shape>): [key: string, problem: string][];
  prepare(
    keys: KeysOf<Shape>,
    group: Group,
    context: CheckContext,
  ): Promise<Omit<PreparedGroup, "group">>;
}

/** Gives a kind its own keys with their types. The loader has checked them against `keys`. */
export function defineKind<Shape extends z.ZodRawShape>(kind: TypedKind<Shape>): Kind {
  const typed = (keys: Record<string, unknown>) => keys as KeysOf<Shape>;
  return {
    key: kind.key,
    keys: kind.keys,
    needs: (keys) => kind.needs(typed(keys)),
    mistakes: (keys) => kind.mistakes?.(typed(keys)) ?? [],
    prepare: async (group, context) => ({
      group,
      ...(await kind.prepare(typed(group.source.keys), group, context)),
    }),
  };
}
