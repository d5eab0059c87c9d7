// The interface that each kind of group implements. `kinds/index.ts` lists the kinds.
import type { Tree } from "@goldleaf/base";
import type * as z from "zod";
import type { KindKeys } from "#assignment";
import type { Program } from "#build";
import type { Case, CheckResult, Group, Needs, StoredCase, Variation } from "#model";
import type { CaseRunner } from "./case-runner.ts";
import type { CheckContext } from "./check-context.ts";
import type { Explorer } from "./explorer.ts";
import type { InputDomain } from "./input-domain.ts";

export interface Kind extends KindKeys {
  /** Does the work that is the same for every student. It throws if the assignment is at fault. */
  prepare(group: Group, context: CheckContext): Promise<PreparedGroup>;
}

export interface PreparedGroup {
  group: Group;
  /** The checks that a submission fails if it cannot be run at all. */
  checks: KnownCheck[];
  /**
   * The group's cases that are stored in the assignment's folder, with what the reference has added to
   * them.
   */
  cases?: StoredCase[];
  /** The cases that the group has generated. */
  madeCases?: Case[];
  /** Present if the group's failures can be shrunk. */
  domain?: InputDomain;
  /** Present if the group makes new inputs that can be tried on a class. */
  explorer?: Explorer;
  /** A summary of how the group varied its cases, which `verify` prints. */
  variation?: Variation;
  /** Warnings for staff about this group. */
  warnings?: string[];
  /** What Goldleaf chose to run, for `verify` to print. */
  howItRuns?: string;
  /** Keys to write in the students' copy, to make up for the files that it lacks. */
  studentKeys?: Record<string, unknown>;
  /** Present if students can be given only a part of the group. */
  studentPart?: {
    /** The files that replace the group's `provide` in the students' copy. */
    files: Tree;
    /** The names of the checks that students can run. */
    checks: string[];
    /** The files that hold hidden tests, wherever those are provided. */
    secretPaths: Set<string>;
    /** Why the other checks are withheld from students. */
    whyWithheld: string;
  };
  /**
   * Tests the parts of the group that the solution's own run does not reach. It is slow, so only
   * `verify` and the exports call it.
   */
  tryThoroughly?(): Promise<unknown>;
  /**
   * Finds out, as cheaply as possible, whether a program earns all the group's points. The starter
   * files must not.
   */
  passesAll?(student: GradedProgram): Promise<boolean>;
  run(student: GradedProgram): Promise<CheckResult[]>;
}

export interface KnownCheck extends Pick<CheckResult, "name" | "weight" | "visibility"> {
  /** Other names by which `weights` may refer to it. */
  aliases?: string[];
}

/** The program that is being graded. */
export interface GradedProgram {
  program: Program;
  cases: CaseRunner;
  /** How many runs of the program may go on at once. */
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

/** Defines a kind whose functions get typed keys. The loader has already checked them against `keys`. */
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
