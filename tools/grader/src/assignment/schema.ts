// The shape of assignment.yaml and case.yaml. The descriptions are what an editor shows.

import * as z from "zod";
import { languageNames } from "#languages";
import { late } from "./late-policy.ts";
import { commandWords, pattern, relativePath, text } from "./values.ts";
import type { Vocabulary } from "./vocabulary.ts";

const args = z.array(z.string());

const submission = z.strictObject({
  files: z
    .array(relativePath)
    .default([])
    .describe(
      "The files that students submit. A missing file is reported to the student. The first file is used to find the submission's top folder.",
    ),
  ignore: z
    .array(text)
    .default([])
    .describe(
      "Files to remove from a submission before the build. Patterns are written as in .gitignore.",
    ),
  provide: text
    .optional()
    .describe("A folder of your files, copied over the submission. Students can read them."),
  needs: z
    .array(text)
    .default([])
    .describe(
      "Programs that must be installed, besides the first words of `build` and `run`. Grading stops if one is missing.",
    ),
  toolchain: z
    .array(text.startsWith("/", "must be an absolute path"))
    .default([])
    .describe(
      "Absolute folders outside /usr that the sandbox may read. Their bin/ goes on the PATH.",
    ),
  prebuild: text
    .optional()
    .describe(
      "A shell line, run once for the class on the provided files. What it makes is provided too.",
    ),
  build: text.optional().describe("A shell line, run once in the submission's folder."),
  run: commandWords
    .optional()
    .describe("Starts the student's program. Groups that give it inputs need this."),
});

const limit = (most: number, about: string) => z.number().positive().max(most).describe(about);
const limits = z.strictObject({
  seconds: limit(3600, "CPU time of one run. A run that exceeds it gets the status `timed-out`."),
  buildSeconds: limit(3600, "CPU time of the build, and of each group's shell line."),
  memoryMiB: limit(
    65_536,
    "Resident memory of all of a run's processes. A run that exceeds it gets the status `memory-limit`.",
  ),
  outputKiB: limit(
    65_536,
    "Size of stdout, of stderr and of each expected file. A run that exceeds it gets the status `output-limit`.",
  ),
  diskMiB: limit(
    4096,
    "Files written by one run or by the build. A run that exceeds it gets the status `output-limit`.",
  ),
  processes: z
    .int()
    .positive()
    .max(4096)
    .describe("Processes and threads at once. Beyond this number, `fork` fails."),
});
const limitsWithDefaults = limits.extend({
  seconds: limits.shape.seconds.default(2),
  buildSeconds: limits.shape.buildSeconds.default(60),
  memoryMiB: limits.shape.memoryMiB.default(512),
  outputKiB: limits.shape.outputKiB.default(1024),
  diskMiB: limits.shape.diskMiB.default(256),
  processes: limits.shape.processes.default(128),
});

/** How output is compared where assignment.yaml does not say. */
export const usualMode = "lines";

const compareOf = ({ modes }: Pick<Vocabulary, "modes">) =>
  z
    .enum(modes.map(({ name }) => name))
    .describe(modes.map(({ name, about }) => `${name}: ${about}.`).join(" "));

const margin = z.number().min(0);

/** One number stands for both margins. */
export const marginsOf = (given: z.output<typeof comparisonKeys.tolerance>) =>
  typeof given === "number" ? { absolute: given, relative: given } : given;

/** These keys apply only to a group that runs the program on inputs. */
export const comparisonKeys = {
  outputs: z.array(relativePath).optional().describe("Judge only these outputs, such as [stdout]."),
  leaks: z
    .boolean()
    .optional()
    .describe("Set this to false to allow memory leaks under memcheck or sanitize."),
  only: pattern.optional().describe("Compare just the matches of this JavaScript pattern."),
  tolerance: z
    .union(
      [margin, z.strictObject({ absolute: margin.default(0), relative: margin.default(0) })],
      "must be a number such as 1e-6, or { absolute: N, relative: N }",
    )
    .optional()
    .describe("A number passes if it is this close to the golden's, absolutely or relatively."),
  anyOrder: z
    .boolean()
    .optional()
    .describe("The lines, matches or words may come in any order. Repeats still count."),
  last: z
    .int()
    .positive()
    .optional()
    .describe("Compare only this many lines, matches or words at the end of the output."),
  exitCode: z
    .literal("any", 'must be "any"; a number belongs in a case.yaml')
    .optional()
    .describe("With `any`, any exit status will do, unless a case names its own."),
  checker: commandWords
    .optional()
    .describe(
      "A command that judges the output. It is run as COMMAND INPUT ANSWER FEEDBACK_DIR/, and exits with 42 to accept or 43 to reject.",
    ),
  interact: commandWords
    .optional()
    .describe(
      "A command that talks to the program and judges it. It is run in the same way as a checker.",
    ),
};

function groupSchema(vocabulary: Vocabulary) {
  const { kinds, instruments } = vocabulary;
  // If several kinds have the same key, the first one supplies its description.
  const ofKinds = kinds
    .flatMap(({ keys }) => Object.entries(z.object(keys).partial().shape))
    .filter(([key], index, all) => all.findIndex(([other]) => other === key) === index);
  const ofInstruments = instruments.map(({ key, about }) => [
    key,
    z.boolean().default(false).describe(about),
  ]);
  return z.strictObject({
    name: text.describe("Shown to students, and a column of grades.csv."),
    points: z
      .number()
      .min(0)
      .describe(
        "Shared evenly by the group's checks. 0 makes the group a note, which changes neither the score nor the exit status.",
      ),
    ...(Object.fromEntries([...ofKinds, ...ofInstruments]) as Record<never, never>),
    bonus: z
      .boolean()
      .optional()
      .describe(
        "The group's points add to the score, but not to the maximum. Failing it leaves the exit status 0.",
      ),
    hint: text.optional().describe("Shown with this group's failures."),
    weights: z
      .record(z.string(), z.number().min(0))
      .optional()
      .describe(
        "Shares of the points, by the name of a case or test. * stands for any text, and the longest pattern that fits wins.",
      ),
    allOrNothing: z
      .boolean()
      .optional()
      .describe("The points are earned only if every check passes."),
    hidden: z
      .boolean()
      .default(false)
      .describe("Left out of feedback and exports until you release it. `grade check` shows it."),
    provide: text.optional().describe("Files copied in after the build, for this group alone."),
    limits: limits
      .partial()
      .optional()
      .describe(
        "Limits for this group. Each one overrides the assignment's limit of that name. For a shell line, `seconds` is the limit of that line.",
      ),
    compare: compareOf(vocabulary).optional(),
    ignoreCase: z
      .boolean()
      .default(false)
      .describe("Ignore letter case, both in the comparison and in the `only` pattern."),
    ...comparisonKeys,
  });
}

export const assignmentSchema = (vocabulary: Vocabulary) =>
  z.strictObject({
    version: z
      .literal(1, "must be 1, the only version that this Goldleaf reads")
      .describe("Always 1."),
    title: text.optional().describe("Shown in reports. The default is the folder's name."),
    language: z
      .enum(languageNames)
      .optional()
      .describe("Gives the defaults of `submission` and `limits`, and the tools of an image."),
    solution: text.optional().describe("A folder with your answer, as a student would submit it."),
    starter: text
      .optional()
      .describe(
        "A folder with the files that students begin with. It is included in the students' copy.",
      ),
    reference: commandWords
      .nullish()
      .describe(
        "A command that gives the right answers; {assignment} is this folder. The default is the solution. If there is neither, outputs are compared only with the stored goldens.",
      ),
    submission: submission
      .prefault({})
      .describe("What students submit, and how it is built and run."),
    args: args
      .default([])
      .describe("Command-line arguments for the reference, the submission and `explain`."),
    env: z
      .record(
        z.string().regex(/^[A-Za-z_]\w*$/),
        z.string().refine((value) => !value.includes("\0"), "must not hold a NUL"),
      )
      .default({})
      .describe("Added to the environment of every build and run, the reference's too."),
    limits: limitsWithDefaults.prefault({}).describe("What a program may use."),
    compare: compareOf(vocabulary).optional().meta({ default: usualMode }),
    shrink: z
      .boolean()
      .default(false)
      .describe("Shrink a failing input to a smaller one that still fails."),
    smaller: commandWords
      .optional()
      .describe(
        "A command that receives a failing input as the student's program would, and writes smaller inputs into {out}.",
      ),
    explain: commandWords
      .optional()
      .describe(
        "A command that is run on a counterexample. Its output is shown with that counterexample.",
      ),
    validator: commandWords
      .optional()
      .describe(
        "A command that receives an input as the student's program would, and exits with 0 or 42 if the input is legal.",
      ),
    packages: z
      .array(text.regex(/^[a-z0-9][a-z0-9+.:=~-]*$/, "must be the name of an apt package"))
      .optional()
      .describe(
        "apt packages to install in a container or on Gradescope, in addition to the compilers and frameworks that Goldleaf installs.",
      ),
    image: text
      .regex(
        /^\w[\w./:@-]*$/,
        "must be the name of an image, such as docker.io/library/python:3.13-slim",
      )
      .optional()
      .describe(
        "The Docker or Podman image to start from. With it, everything runs in containers.",
      ),
    partial: z
      .boolean()
      .optional()
      .describe("Set in the students' copy, so that `grade check` says that more will be graded."),
    late: late.optional().describe("What late work costs, in `grade class`."),
    groups: z
      .array(groupSchema(vocabulary))
      .min(1, "must hold at least one group")
      .describe("What is graded, and for how many points."),
  });

/** This schema accepts a file whose faulty values were removed, so that the rest can still be checked. */
export function lenientSchema(strict: ReturnType<typeof assignmentSchema>) {
  const group = strict.shape.groups.element.extend({
    name: z.string().default(""),
    points: z.number().default(0),
  });
  return strict.extend({
    version: z.unknown().optional(),
    groups: z.array(group.optional().catch(undefined)).default([]),
  });
}

const { leaks: _, ...keysOfCase } = comparisonKeys;

export const caseSchema = (vocabulary: Pick<Vocabulary, "modes">) =>
  z.strictObject({
    run: text
      .optional()
      .describe(
        "A shell line in place of submission.run. It cannot be used with `reference` or with memory checks.",
      ),
    compare: compareOf(vocabulary).optional(),
    ignoreCase: z
      .boolean()
      .optional()
      .describe("Ignore letter case, both in the comparison and in the `only` pattern."),
    ...keysOfCase,
    args: args.optional().describe("Arguments that replace the assignment's `args` for this case."),
    only: pattern
      .optional()
      .describe("A pattern that replaces the group's `only` for this case's stdout."),
    exitCode: z
      .union(
        [z.int().min(0).max(255), z.literal("any")],
        'must be a number from 0 to 255, or "any"',
      )
      .optional()
      .describe("The right exit status, or `any`. The default is 0."),
    mayThrow: z
      .boolean()
      .optional()
      .describe(
        "Whether the program may reach `exitCode` through an uncaught exception. By default it may if the reference does.",
      ),
    stdin: relativePath.optional().describe("The file to feed in, if it is not named stdin."),
    expected: z
      .record(relativePath, relativePath)
      .default({})
      .describe("Maps an output's name to its golden file, if that file is not in expected/."),
  });

export type Config = z.output<ReturnType<typeof lenientSchema>>;

/** The keys of the kinds and of the instruments are present too, but only their owners know their types. */
export type GroupConfig = NonNullable<Config["groups"][number]> & Record<string, unknown>;
