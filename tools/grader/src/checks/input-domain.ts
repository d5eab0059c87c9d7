// Describes which new inputs are legal for a group, so that shrinking produces only those.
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
  /** Whether the group's failures are shrunk even without `shrink: true`. */
  alwaysShrinks?: boolean;
  guideFor(testCase: Case): Promise<Guide>;
  /** Makes a case of a new input. `outputs` names the outputs that the reference must produce. */
  caseOf(draft: Draft, outputs?: string[]): Promise<NewCase>;
  /** False if the reference turns out not to give this answer every time. */
  isSteady?(testCase: Case): Promise<boolean>;
  /** Adjusts the cause that is reported for a failure on one of these inputs. */
  qualify?(cause: Cause): Cause;
}

/** A case that expects an error exit does not count as a legal input. */
export const isLegal = (testCase: Case, { comparison }: Group): boolean =>
  [0, "any"].includes(wantedExitCode(testCase, comparison));

export const shapesOf = (cases: Case[], group: Group, assignment: Assignment): Shape[] =>
  learnShapes(
    cases.filter((testCase) => isLegal(testCase, group)).map(({ input }) => input),
    hintsOf(assignment),
  );

export const shapeFor = (shapes: Shape[], input: Input): Shape | undefined =>
  shapes.find(({ example }) => layoutKey(example) === layoutKey(input));

/**
 * The domain of a group with stored or generated cases. The rules of its inputs are learned only when a
 * failure needs shrinking.
 */
export function domainOf(cases: Case[], group: Group, context: CheckContext): InputDomain {
  const { assignment } = context;
  const hasValidator = assignment.validator !== undefined;
  // Output on stderr means that the reference refused the input, unless every legal case expects such
  // output.
  const usesStderr = cases.every(
    (testCase) => !isLegal(testCase, group) || testCase.expected.get("stderr")?.length,
  );
  const caseOf = (draft: Draft, outputs?: string[]) =>
    newCase(draft, group, context, outputs, { habits: { exitCodes: [], usesStderr } });
  let shapes: Shape[] | undefined;

  /**
   * Whether the reference accepts junk input. If it refuses junk, it is trusted to refuse every illegal
   * input.
   */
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

/** A few cases can have features in common by chance. The cases of other groups help to rule those out. */
const otherCases = (group: Group, { groups }: Assignment): Case[] =>
  groups
    .filter(({ name, hidden }) => name !== group.name && (group.hidden || !hidden))
    .flatMap(({ source }) => source.cases);

/**
 * Collects hints from the source files of `solution`, or else from the files that the `reference`
 * command names.
 */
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
