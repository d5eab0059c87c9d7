// What a kind of group is. `kinds/index.ts` lists them.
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
  /** Its cases that are folders of the assignment, with what the reference has added to them. */
  cases?: StoredCase[];
  /** The cases that it has made. */
  madeCases?: Case[];
  /** Present if its failures can be shrunk. */
  domain?: InputDomain;
  /** Present if it makes new inputs, about which a class can be asked. */
  explorer?: Explorer;
  /** What it made of its cases, for `verify` to print. */
  variation?: Variation;
  /** What staff should know about it. */
  warnings?: string[];
  /** What Goldleaf chose to run, for `verify` to print. */
  howItRuns?: string;
  /** Keys that the students' copy needs in place of what it lacks. */
  studentKeys?: Record<string, unknown>;
  /** For a group that can be handed out in part. */
  studentPart?: {
    /** These take the place of its `provide`. */
    files: Tree;
    /** The names of the checks that they can run. */
    checks: string[];
    /** The files that hold hidden tests, wherever those are provided. */
    secretPaths: Set<string>;
    /** Why they lack the other checks. */
    whyWithheld: string;
  };
  /** Tries what the solution's own run does not reach. It is slow, so only `verify` and the exports ask. */
  tryThoroughly?(): Promise<unknown>;
  /** Whether a program earns all its points, found as cheaply as may be. The starter files must not. */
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
