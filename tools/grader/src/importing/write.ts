// Turns a plan into the assignment's folder, in memory.
import { fileEntry, partOf, type Tree, under } from "@goldleaf/base";
import { assignmentYaml } from "#assignment";
import { isHiddenPath } from "#disclosure";
import { offeredLanguages } from "#languages";
import { isSource } from "./course.ts";
import { makefileNames } from "./names.ts";
import type { Plan, Version } from "./plan.ts";

/** What is known only once the code has been run. */
export interface Choices {
  solution?: Version;
  starter?: Version;
  /** The total weight of each group's tests. */
  weights?: Map<string, number>;
  /** Adds a group that tries new inputs or calls, made from this folder of cases or this group of tests. */
  vary?: string;
}

export function assignmentOf(plan: Plan, { solution, starter, weights, vary }: Choices): Tree {
  const { language, env, provided = new Map(), solutionDir = "solution" } = plan;
  const groups = plan.groups.map(({ keys, takesPointsOfTests }) => ({
    ...keys,
    points: (takesPointsOfTests && weights?.get(keys.name)) || keys.points,
  }));
  const isAwaited = solution === undefined && groups.some(({ tests }) => tests);
  const { files, ignore, build, run } = plan.submission ?? {};
  // `files` need not be written if `language` would take the same list from the solution or the starter.
  const sources = [...((solution ?? starter)?.tree.keys() ?? [])].filter(isSource);
  const isImplied = language !== undefined && `${sources.toSorted()}` === `${files?.toSorted()}`;
  const usualRun = offeredLanguages
    .find(({ name }) => name === language)
    ?.commandsFor(new Map(sources.map((path) => [path, ""])))?.run;
  // make would prefer a student's makefile to the provided one, if its name came earlier in make's
  // search order.
  const place = makefileNames.findIndex(
    (name) => provided.has(name) || plan.files.has(`grader/${name}`),
  );
  const ignored = [...(ignore ?? []), ...makefileNames.slice(0, Math.max(0, place))];
  const submission = {
    files: isImplied ? undefined : files,
    ignore: ignored.length > 0 ? ignored : undefined,
    provide: provided.size > 0 ? "provided" : undefined,
    build,
    run: run === usualRun && sources.length === 1 ? undefined : run,
  };
  const yaml = assignmentYaml(
    {
      version: 1,
      ...plan.keys,
      language,
      solution: solution || isAwaited ? solutionDir : undefined,
      starter: starter && "starter",
      submission: Object.values(submission).some(Boolean) ? submission : undefined,
      env,
      packages: plan.packages?.length ? plan.packages : undefined,
      groups: [
        ...groups,
        ...(vary
          ? [
              {
                name: `beyond the ${groups.some(({ cases }) => cases === vary) ? "cases" : "tests"}`,
                points: 0,
                vary,
              },
            ]
          : []),
      ],
    },
    `Made from ${plan.origin}.`,
  );
  return new Map([
    ["assignment.yaml", fileEntry(yaml)],
    ...plan.files,
    ...under("provided", provided),
    ...under(
      solutionDir,
      solution?.tree ?? new Map(isAwaited ? [[".gitkeep", fileEntry("")]] : []),
    ),
    ...under(
      "starter",
      partOf(starter?.tree ?? new Map(), (path) => isSource(path) || !isHiddenPath(path)),
    ),
  ]);
}
