// Which inputs a group may be tried on besides its own, for shrinking to keep to.
import { readFileSync, statSync } from "node:fs";
import { filesOf, MiB } from "@goldleaf/base";
import {
  type Guide,
  type Hints,
  hintsFrom,
  type Input,
  layoutKey,
  learnShapes,
  type Shape,
} from "@goldleaf/inputs";
import { split } from "shlex";
import { wantedExitCode } from "#compare";
import { languageOf } from "#languages";
import type { Assignment, Case, Cause, Group } from "#model";
import type { CheckContext } from "./check-context.ts";
import { type Draft, type NewCase, newCase } from "./new-case.ts";

export interface InputDomain {
  /** Its failures are shrunk even without `shrink: true`. */
  alwaysShrinks?: boolean;
  guideFor(testCase: Case): Promise<Guide>;
  /** `outputs` are the ones that the reference must leave. */
  caseOf(draft: Draft, outputs?: string[]): Promise<NewCase>;
  /** False if the reference turns out not to give this answer every time. */
  isSteady?(testCase: Case): Promise<boolean>;
  /** How a failure on one of its inputs is to be put. */
  qualify?(cause: Cause): Cause;
}

/** A case that expects an error exit is no legal input. */
export const isLegal = (testCase: Case, { comparison }: Group): boolean =>
  [0, "any"].includes(wantedExitCode(testCase, comparison));

export const shapesOf = (cases: Case[], group: Group, assignment: Assignment): Shape[] =>
  learnShapes(
    cases.filter((one) => isLegal(one, group)).map(({ input }) => input),
    hintsOf(assignment),
  );

export const shapeFor = (shapes: Shape[], input: Input): Shape | undefined =>
  shapes.find(({ example }) => layoutKey(example) === layoutKey(input));

/** For stored and generated cases. Nothing is learned until a failure is to be shrunk. */
export function domainOf(cases: Case[], group: Group, context: CheckContext): InputDomain {
  const { assignment } = context;
  const hasValidator = assignment.validator !== undefined;
  // Words on stderr are the reference's refusal, unless every legal case expects some.
  const usesStderr = cases.every(
    (one) => !isLegal(one, group) || one.expected.get("stderr")?.length,
  );
  const caseOf = (draft: Draft, outputs?: string[]) =>
    newCase(draft, group, context, outputs, { habits: { exitCodes: [], usesStderr } });
  let shapes: Shape[] | undefined;

  /** A reference that refuses junk is trusted to refuse every input that is not legal. */
  async function takesJunk(
    input: Input,
    shape: Shape | undefined,
    own: Case["own"],
  ): Promise<boolean> {
    const junk = Buffer.from("?? junk !\n");
    const changed = (change: (bytes: Buffer) => Buffer): Input => ({
      args: input.args,
      files: new Map([...input.files].map(([name, bytes]) => [name, change(bytes)])),
      stdin: input.stdin.length > 0 || input.files.size === 0 ? change(input.stdin) : input.stdin,
    });
    const probes = [
      changed(() => junk),
      ...(shape ? [changed((bytes) => Buffer.concat([bytes, junk]))] : []),
    ];
    const answers = await Promise.all(
      probes.map((probe) => caseOf({ name: "junk", input: probe, own })),
    );
    return answers.some((answer) => "testCase" in answer);
  }

  return {
    caseOf,
    async guideFor({ input, own }) {
      shapes ??= [[...cases, ...otherCases(group, assignment)], cases].flatMap((some) =>
        shapesOf(some, group, assignment),
      );
      const shape = shapeFor(shapes, input);
      const keepsRules = !hasValidator && (await takesJunk(shape?.example ?? input, shape, own));
      return { shape, hasValidator, keepsRules };
    },
  };
}

/** A few cases can have much in common by chance, which those of other groups then show. */
const otherCases = (group: Group, { groups }: Assignment): Case[] =>
  groups
    .filter(({ name, hidden }) => name !== group.name && (group.hidden || !hidden))
    .flatMap(({ source }) => source.cases);

/** From the source files of `solution`, or else those that the `reference` command names. */
export function hintsOf({ solution, reference = "", dir }: Assignment): Hints {
  const own = [...filesOf(solution?.tree ?? new Map())].flatMap(([path, bytes]) =>
    languageOf(path) ? [bytes] : [],
  );
  const named = split(reference)
    .filter((word) => word.startsWith("{assignment}/") && languageOf(word))
    .map((word) => word.replace("{assignment}", () => dir))
    .filter((path) => statSync(path, { throwIfNoEntry: false })?.isFile());
  const sources = own.length > 0 ? own : named.map((path) => readFileSync(path));
  return hintsFrom(sources.filter(({ length }) => length <= MiB).map(String));
}
