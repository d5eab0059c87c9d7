// Copies a group's tests over a submission, and leaves out any of the student's files that could
// interfere with them.

import type { Tree } from "@goldleaf/base";
import { type BuildOnce, overlay, type Program, shellJob, shellLimits } from "#build";
import { ownSource } from "#checks";
import { expectedPaths, straySources } from "#intake";
import { stampedFiles } from "../decoys/stamp.ts";
import type { Project, ProjectFiles } from "../frameworks/framework.ts";
import { filesToSetAside } from "./set-aside.ts";
import { likelyTestFiles, type TestSetup } from "./setup.ts";

export interface LaidOutFiles extends ProjectFiles {
  /** The student's files that were left out. */
  removed: string[];
}

export async function projectFilesOf(program: Program, setup: TestSetup): Promise<LaidOutFiles> {
  const {
    framework,
    tests,
    testFiles,
    settings,
    context: { assignment },
  } = setup;
  const submitted = ownSource(program, assignment);
  const { expected = expectedPaths(assignment) } = program.recipe;
  const removed = await filesToSetAside(submitted, expected, setup);
  const base = framework.compiles ? program.recipe.source : (await program.build()).tree;
  const kept = new Map([...base].filter(([path]) => !removed.includes(path)));
  const given = new Map([...settings, ...tests]);
  const merged = framework.keepsOfSettings?.(submitted, given) ?? [];
  const own = new Map([...submitted].filter(([path]) => kept.has(path) && !given.has(path)));
  const tree = overlay(kept, new Map([...given, ...merged]));
  return {
    tree: new Map([
      ...tree,
      ...(setup.stamp ? stampedFiles(tree, likelyTestFiles(setup), setup.stamp) : []),
    ]),
    own,
    expected,
    strays: straySources(own, assignment, new Map(expected.map((path) => [path, path]))),
    groupFiles: setup.groupFiles,
    testFiles,
    knownTests: setup.knownTests,
    removed,
  };
}

/**
 * `scripts` are an instrument's own wrappers for the compilers. `kept` has the files that are reused from
 * an earlier build.
 */
export function projectOf(
  files: ProjectFiles,
  program: Program,
  { group, context, sandboxKey }: TestSetup,
  scripts?: Record<string, string>,
  kept: Tree = new Map(),
): Project {
  const { assignment } = context;
  const buildOnce = context.buildOnce as BuildOnce;
  const limits = shellLimits(assignment.limits, { ...group.limits, seconds: undefined });
  return {
    ...files,
    submission: program,
    buildOnce: (source, line) => buildOnce(source, line, scripts),
    programWith: (added, line, warmUp) =>
      program.withPart(
        {
          source: overlay(files.tree, new Map([...kept, ...added])),
          build: line === undefined ? undefined : shellJob(line, limits),
          warmUp:
            warmUp === undefined
              ? undefined
              : async () => (await buildOnce(new Map(), warmUp)).made,
          scripts: { ...program.recipe.scripts, ...scripts },
        },
        sandboxKey,
      ),
  };
}
