// Finds the things that a hidden group uses but that students could see anyway.
import { join, parse } from "node:path";
import { cut, escapeRegExp, shown } from "@goldleaf/base";
import type { Assignment, Group } from "#model";

export const exposureWarnings = (assignment: Assignment): string[] => [
  ...exposedFiles(assignment),
  ...exposedGoldens(assignment),
];

function exposedFiles({ groups, submission, dir }: Assignment): string[] {
  const files = [...(submission.provide?.tree.keys() ?? [])];
  const mayUseThem = ({ source, provide }: Group) => {
    const lines = Object.values(source.needs.shellLines ?? {}).join("\n");
    const isNamed = (path: string) =>
      !provide?.tree.has(path) &&
      new RegExp(`(?<![a-z\\d])${escapeRegExp(parse(path).name)}(?![a-z\\d])`, "i").test(lines);
    return lines !== "" && (provide ? files.some(isNamed) : files.length > 0);
  };
  const listed = cut(files.join(", "), 200);
  const yaml = shown(join(dir, "assignment.yaml"));
  return groups
    .filter((group) => group.hidden && mayUseThem(group))
    .map(
      ({ name }) =>
        `students can read every file of submission.provide (${listed}), in their copy or through their feedback. If the hidden group "${name}" has secret files among them, move those to a folder that the group's own \`provide\` names in ${yaml}`,
    );
}

/** Finds the goldens of hidden groups that the students' copy would have to include. */
export function exposedGoldens({ groups, submission }: Assignment): string[] {
  const open = groups.filter(({ hidden }) => !hidden);
  const provided = [submission.provide, ...open.map(({ provide }) => provide)];
  return groups
    .filter(({ hidden }) => hidden)
    .flatMap((secret) => {
      const cure = "give that group a folder of cases of its own";
      if (provided.some((folder) => folder && folder.dir === secret.source.casesDir)) {
        return `students can read the cases of the hidden group "${secret.name}", since they are provided too; ${cure}`;
      }
      return open
        .filter((group) => judgesOnlyPartOf(group, secret))
        .map(
          ({ name }) =>
            `the students' copy would hold the whole of each golden that "${name}" judges a part of, and the hidden group "${secret.name}" judges the rest; ${cure}`,
        );
    });
}

/** Whether `open` judges a part of some golden, and `secret` another part of it. */
export function judgesOnlyPartOf(open: Group, secret: Group): boolean {
  const { casesDir } = open.source;
  const [mine, theirs] = [open.comparison, secret.comparison];
  const shareOutputs =
    !mine.outputs || !theirs.outputs || mine.outputs.some((name) => theirs.outputs?.includes(name));
  const isPartial = (["only", "last"] as const).some(
    (key) => mine[key] !== undefined && mine[key] !== theirs[key],
  );
  return casesDir !== undefined && casesDir === secret.source.casesDir && shareOutputs && isPartial;
}
