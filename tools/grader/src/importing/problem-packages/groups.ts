// Subtasks become the groups of assignment.yaml, each with a folder of cases.

import { fileEntry, groupBy, type Tree, under } from "@goldleaf/base";
import { stringify } from "yaml";
import type { PlannedGroup } from "../plan.ts";
import { uniqueNames } from "./names.ts";
import type { ProblemPackage } from "./package.ts";
import type { PackageCase, Subtask } from "./test-data.ts";

interface ImportedGroup {
  keys: PlannedGroup["keys"] & { cases: string };
  /** Where it comes from in the package. */
  origin: string;
  outputFlags: string[];
  files: Tree;
}

/** A group has one way of judging, so a subtask whose cases differ in their flags is split. */
export function groupsOf(subtasks: Subtask[], source: ProblemPackage): ImportedGroup[] {
  const nameFor = uniqueNames();
  return subtasks.flatMap(({ path, cases: all, points, allOrNothing }) => {
    const origin = `data/${path}`;
    const parts = [...groupBy(all, ({ outputFlags }) => JSON.stringify(outputFlags)).values()];
    if (parts.length > 1 && allOrNothing) {
      source.leaveOut(
        `${origin}: one score for all; it is a group for each set of validator flags`,
      );
    }
    return parts.map((cases) => {
      const name = nameFor(path.replace(/^secret\//, ""));
      const caseName = uniqueNames();
      const files = cases.flatMap((testCase) => {
        const inner = testCase.path.startsWith(`${path}/`)
          ? testCase.path.slice(path.length + 1)
          : testCase.path;
        return under(caseName(inner), caseFiles(testCase, source));
      });
      return {
        keys: {
          name,
          points: Number(((points * cases.length) / all.length).toFixed(4)),
          cases: `cases/${name}`,
          hidden: path.startsWith("secret") || undefined,
          allOrNothing: (allOrNothing && points > 0) || undefined,
        },
        origin,
        outputFlags: cases[0]?.outputFlags ?? [],
        files: new Map(files),
      };
    });
  });
}

function caseFiles(
  { path, input, answer, args, files }: PackageCase,
  source: ProblemPackage,
): Tree {
  const clash = [...files.keys()].find((name) => /^(stdin|expected|case\.ya?ml)(\/|$)/.test(name));
  if (clash) source.refuse(`data/${path}.files/${clash}`, "a case's folder needs this name itself");
  const tree: Tree = new Map([...files, ["stdin", fileEntry(input)]]);
  if (answer) tree.set("expected/stdout", fileEntry(answer));
  if (args.length > 0) tree.set("case.yaml", fileEntry(stringify({ args })));
  return tree;
}
