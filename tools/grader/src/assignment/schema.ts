// The shape of assignment.yaml and case.yaml. The descriptions are what an editor shows.
import { split } from "shlex";
import * as z from "zod";

const text = z.string().min(1, "must not be empty");

/** Adds a rule that the value must get through `parse` without an error. */
const parsedBy = (parse: (value: string) => unknown) =>
  text.superRefine((value, context) => {
    try {
      parse(value);
    } catch (error) {
      context.addIssue({ code: "custom", message: (error as Error).message });
    }
  });

const command = parsedBy((line) => {
  if (split(line).length === 0) throw new Error("must name a program");
  const operator = / (\||&&|\|\||[<>]|;) /.exec(line.replace(/'[^']*'|"[^"]*"/g, "_"))?.[1];
  if (operator) throw new Error(`is not run by a shell, so "${operator}" needs sh -c '...'`);
});
const pattern = parsedBy((source) => new RegExp(source));
const relativePath = text.refine(
  (path) => !path.startsWith("/") && !path.split("/").includes(".."),
  'must be a relative path with no ".."',
);
const args = z.array(z.string());
const limit = (fallback: number, most: number, about: string) =>
  z.number().positive().max(most).default(fallback).describe(about);

const submission = z.strictObject({
  files: z
    .array(relativePath)
    .default([])
    .describe("The files to hand in. The first one marks the submission's top folder."),
  ignore: z.array(text).default([]).describe("Dropped before the build, written as in .gitignore."),
  provide: text.optional().describe("A folder of your files, copied over the submission."),
  needs: z
    .array(text)
    .default([])
    .describe("Programs that the build and the run need. Grading stops if one is missing."),
  toolchain: z
    .array(text.startsWith("/", "must be an absolute path"))
    .default([])
    .describe("Folders outside /usr that the sandbox may read. Their bin/ goes on the PATH."),
  build: text.optional().describe("A shell line, run once in the submission's folder."),
  run: command.describe("The command that starts the student's program."),
});

const limits = z.strictObject({
  seconds: limit(2, 3600, "CPU time of one run."),
  buildSeconds: limit(60, 3600, "CPU time of the build, and of each command group."),
  memoryMiB: limit(512, 65_536, "Memory of one run."),
  outputKiB: limit(1024, 65_536, "Size of stdout, of stderr and of each expected file."),
  diskMiB: limit(256, 4096, "Files written by one run or by the build."),
  processes: z.int().positive().max(4096).default(128).describe("Processes and threads at once."),
});

const compare = z
  .enum(["exact", "lines", "loose"])
  .describe("exact: bytes. lines: not the ends of lines. loose: nor blank lines and spacing.");

const group = z
  .strictObject({
    name: text.describe("Shown to students, and a column of grades.csv."),
    points: z.number().min(0).describe("Shared evenly by the cases. 0 makes the group a note."),
    cases: text.optional().describe("A folder with one folder a case."),
    generate: command.optional().describe("Writes case folders into {out}, from {seed}."),
    command: text.optional().describe("A shell line in the built submission. Exit 0 passes."),
    hint: text.optional().describe("Shown with this group's failures."),
    compare: compare.optional(),
    outputs: z.array(relativePath).min(1).optional().describe("Judge only these outputs."),
    only: pattern.optional().describe("Compare just the matches of this JavaScript pattern."),
    ignoreCase: z.boolean().default(false).describe("Letter case makes no difference."),
    memcheck: z.boolean().default(false).describe("valgrind must find no error and no leak."),
    hidden: z.boolean().default(false).describe("Kept from students until you release it."),
  })
  .refine(
    ({ cases, generate, command }) => [cases, generate, command].filter(Boolean).length === 1,
    'needs exactly one of "cases", "generate" and "command"',
  )
  .refine(
    (group) => !(group.command && (group.memcheck || group.only || group.outputs)),
    'is judged by the exit status of "command", so "memcheck", "only" and "outputs" do not apply',
  );

export const assignmentSchema = z.strictObject({
  version: z.literal(1, "must be 1, the only version that this Goldleaf reads"),
  title: text.optional(),
  reference: command
    .nullable()
    .describe("The known-good program; {assignment} is this folder. null: goldens only."),
  submission,
  args: args.default([]).describe("Given to both programs."),
  limits: limits.prefault({}),
  compare: compare.default("lines"),
  shrink: z.boolean().default(false).describe("Cut failing inputs down, line by line."),
  explain: command.optional().describe("Run on a counterexample, and shown with it."),
  packages: z
    .array(text.regex(/^[a-z0-9][a-z0-9+.:=~-]*$/, "must be the name of an apt package"))
    .optional()
    .describe("apt packages for Gradescope's image. By default they are inferred."),
  groups: z
    .array(group)
    .min(1, "must hold at least one group")
    .superRefine((groups, context) => {
      for (const [index, { name }] of groups.entries()) {
        if (groups.findIndex((other) => other.name === name) === index) continue;
        context.addIssue({ code: "custom", path: [index, "name"], message: "is used twice" });
      }
    }),
});

export const caseSchema = z.strictObject({
  args: args.optional().describe("In place of the assignment's args."),
  only: pattern.optional().describe("In place of the group's pattern, for stdout."),
  exitCode: z.int().min(0).max(255).default(0),
  stdin: relativePath.optional().describe("The file to feed in, if it is not named stdin."),
  expected: z
    .record(relativePath, relativePath)
    .default({})
    .describe("From an output's name to its golden, if that is not in expected/."),
});

export type Config = z.output<typeof assignmentSchema>;
export type GroupConfig = Config["groups"][number];
