// What an assignment may do, but what is likely to give wrong grades or to give something away.
import { join } from "node:path";
import { shown } from "../base/paths.ts";
import { cut, hasMark } from "../base/text.ts";
import type { Assignment, Group } from "../model/assignment.ts";
import { looseFiles } from "./loose-inputs.ts";

export function caseWarnings({ groups }: Assignment): string[] {
  const warnings = groups.flatMap((group) => [
    ...lineEndWarnings(group),
    ...looseFileWarnings(group),
    ...seedWarnings(group),
  ]);
  return [...new Set(warnings)];
}

const lineEndWarnings = ({ source }: Group) =>
  source.cases.flatMap(({ stored, input, expected }) => {
    const inputs = [...input.files, ["stdin", input.stdin] as const];
    const marked = [...inputs, ...expected].filter(([, bytes]) => hasMark(bytes));
    const crlf = inputs.filter(([, bytes]) => bytes.includes("\r\n"));
    const place = shown(stored.dir);
    return [
      ...crlf.map(([name]) => `${place}: ${name} has CRLF line ends, which many programs misread`),
      ...marked.map(([name]) => `${place}: ${name} starts with a byte-order mark`),
    ];
  });

const looseFileWarnings = ({ source: { casesDir } }: Group) =>
  (casesDir ? looseFiles(casesDir).map((name) => shown(join(casesDir, name))) : []).map(
    (path) => `${path} is not a case yet; \`grade verify --update\` makes it one`,
  );

function seedWarnings({ name, source: { needs, kind } }: Group): string[] {
  const isUnseeded = needs.seed && needs.commands?.[kind]?.includes("{seed}") === false;
  return isUnseeded
    ? [`the generator of ${name} is not given {seed}, so a regrade may differ`]
    : [];
}

/** What a hidden group uses that students can see all the same. */
export function exposureWarnings({ groups, submission, dir }: Assignment): string[] {
  const hidden = groups.filter((group) => group.hidden);
  const files = [...(submission.provide?.tree.keys() ?? [])];
  const relyOnProvided = hidden.filter(
    ({ source, provide }) => source.needs.shellLines && !provide,
  );
  const provided = (files.length > 0 ? relyOnProvided : []).map(
    ({ name }) =>
      `students can read every file of submission.provide (${cut(files.join(", "), 200)}), in their copy or through their feedback. If the hidden group "${name}" has secret files among them, move those to a new folder, and name it in that group's own \`provide\` in ${shown(join(dir, "assignment.yaml"))}`,
  );
  const goldens = hidden.flatMap((secret) =>
    groups
      .filter((open) => !open.hidden && showsMoreThanItJudges(open, secret))
      .map(
        ({ name }) =>
          `students can read the whole of each golden that "${name}" judges a part of, and the hidden group "${secret.name}" judges the same goldens; give that group cases of its own`,
      ),
  );
  return [...provided, ...goldens];
}

function showsMoreThanItJudges(open: Group, secret: Group): boolean {
  const { casesDir } = open.source;
  const [mine, theirs] = [open.comparison, secret.comparison];
  const shareOutputs =
    !mine.outputs || !theirs.outputs || mine.outputs.some((name) => theirs.outputs?.includes(name));
  const isPartial = (["only", "last"] as const).some(
    (key) => mine[key] !== undefined && mine[key] !== theirs[key],
  );
  return casesDir !== undefined && casesDir === secret.source.casesDir && shareOutputs && isPartial;
}
