// `mutants: DIR`, with `command`: grades a student's own tests by the bugs that they catch.

import { GraderError, type LoadedFolder, mapSettled, shown, type Tree } from "@goldleaf/base";
import { text } from "#assignment";
import { overlay, type Program } from "#build";
import { judgeBuild } from "#compare";
import { correctName, readVersions } from "#intake";
import { citedLines, firstErrors, ownPath, readUnparsed, searchable } from "#languages";
import { type Assignment, type BadEnding, type Group, statusOf } from "#model";
import { defineKind } from "./kind.ts";
import { requireInstalled } from "./not-installed.ts";
import { resultOf } from "./results.ts";
import { runShellLine } from "./shell-line.ts";

export const mutants = defineKind({
  key: "mutants",
  keys: {
    mutants: text.describe(
      "The code under test: correct/, and a folder or a patch for each bug that `command` must catch.",
    ),
    command: text.optional(),
  },
  needs: ({ mutants, command = "" }) => ({
    shellLines: { command },
    privateFolders: { mutants },
    buildsItself: true,
  }),
  mistakes: ({ command }) =>
    command ? [] : [["command", '"mutants" needs a "command" that runs the student\'s tests']],

  async prepare({ command: line = "" }, group, { assignment, solution, workers }) {
    const { dir } = group.source.folders.mutants as LoadedFolder;
    const versions = readVersions(dir);
    const correct = versions.get(correctName) as Tree;
    const bugs = [...versions]
      .slice(1)
      .map(([name, tree]) => ({ name, tree: overlay(correct, tree) }));
    if (bugs.length === 0)
      throw new GraderError(`${shown(dir)} holds no bug: no folder or patch beside correct/`);
    const tryWith = (program: Program, tree: Tree) =>
      runWith(program, tree, line, group, assignment);
    const doesNotBuild = (name: string, log = "") =>
      new GraderError(
        `group ${group.name}: the bug ${name} does not build, so any test would seem to catch it\n${log}`.trimEnd(),
      );

    if (solution && (await tryWith(solution, correct)).ending === undefined) {
      await mapSettled(bugs, workers, async ({ name, tree }) => {
        const { isBuilt, output } = await tryWith(solution, tree);
        if (!isBuilt || hasSyntaxError(output, tree)) throw doesNotBuild(name, firstErrors(output));
      });
    }

    return {
      checks: bugs.map(({ name }) => ({ name, weight: 1 })),
      async run({ program, workers }) {
        const { isBuilt, ending, output } = await tryWith(program, correct);
        if (ending) {
          // The output may quote the code under test, or a student's test may print that code. So
          // students are shown only the lines of their own files that the output points to.
          const own = new Map([...program.recipe.source].filter(([path]) => !correct.has(path)));
          const log =
            program === solution ? firstErrors(output) : citedLines(output, own) || undefined;
          const cause = { kind: "rejects-correct", isBuilt, ending } as const;
          const status = isBuilt ? statusOf(ending) : "build-failed";
          return bugs.map(({ name }) => ({ ...resultOf(name, status, cause), log }));
        }
        return mapSettled(bugs, workers, async ({ name, tree }) => {
          const run = await tryWith(program, tree);
          // If the solution builds with this bug, then it is the student's tests that broke the build.
          if (!solution && (!run.isBuilt || hasSyntaxError(run.output, tree)))
            throw doesNotBuild(name);
          return run.ending
            ? resultOf(name, "passed")
            : resultOf(name, "wrong-output", { kind: "bug-missed" });
        });
      },
    };
  },
});

/** Builds the submission afresh with `files` copied over it, and runs its tests. */
async function runWith(
  submission: Program,
  files: Tree,
  line: string,
  group: Group,
  assignment: Assignment,
) {
  const program = submission.withFiles(files);
  try {
    const build = await program.build();
    const failure = judgeBuild(build, program.recipe);
    if (failure?.graded === false) {
      const output = build.outcome?.stdout as Buffer;
      requireInstalled(output, assignment.submission.build ?? "", assignment);
      const ending: BadEnding = { by: "status", exitCode: 1, wanted: 0 };
      return { isBuilt: false, ending, output };
    }
    const { outcome, ending } = await runShellLine(program, line, group, assignment);
    return { isBuilt: true, ending, output: outcome.stdout };
  } finally {
    await program.close();
  }
}

/**
 * Whether one of `files` could not be parsed or compiled. An error raised while its code runs does not
 * count.
 */
function hasSyntaxError(output: Buffer, files: Tree): boolean {
  return readUnparsed(searchable(output)).some((path) => files.has(ownPath(path)));
}
