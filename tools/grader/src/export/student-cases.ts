import { fileEntry, groupBy, readTree, type TreeEntry, under } from "@goldleaf/base";
import { stringify } from "yaml";
import { insidePath } from "#assignment";
import type { PreparedGroup } from "#checks";
import { judgedOutputs } from "#compare";
import type { Assignment, StoredCase } from "#model";

/**
 * The folders of these groups' cases. A golden that none of them judges is left out, since it may
 * belong to a hidden group.
 */
export function visibleCaseFiles(
  assignment: Assignment,
  prepared: PreparedGroup[],
): [string, TreeEntry][] {
  const uses = prepared.flatMap(({ group, cases = [] }) =>
    cases.map((testCase) => ({ testCase, judged: judgedOutputs(testCase, group.comparison) })),
  );
  return [...groupBy(uses, ({ testCase }) => testCase.stored.dir)].flatMap(([dir, same]) => {
    const { testCase } = same[0] as (typeof same)[0];
    const judged = same.flatMap((use) => use.judged);
    const shown = [...testCase.stored.goldens].filter(([output]) => judged.includes(output));
    const tree = readTree(dir);
    const isGolden = (path: string) =>
      path.startsWith("expected/") || [...testCase.stored.goldens.values()].includes(path);
    for (const path of [...tree.keys()].filter(isGolden)) {
      if (!shown.some(([, golden]) => golden === path)) tree.delete(path);
    }
    if (tree.has("case.yaml"))
      tree.set("case.yaml", fileEntry(caseYaml(testCase, shown, assignment)));
    return under(insidePath(assignment, dir), tree);
  });
}

/** Writes case.yaml afresh, so that it has no comments and names no golden that was left out. */
function caseYaml(
  testCase: StoredCase,
  goldens: [string, string][],
  assignment: Assignment,
): string {
  const { input, exitCode, mayThrow, only, own, stored } = testCase;
  const renamed = goldens.filter(([output, path]) => path !== `expected/${output}`);
  return stringify({
    ...own,
    args: input.args === assignment.args ? undefined : input.args,
    exitCode,
    mayThrow,
    only: goldens.some(([output]) => output === "stdout") ? only : undefined,
    stdin: stored.stdin,
    expected: renamed.length > 0 ? Object.fromEntries(renamed) : undefined,
  });
}
