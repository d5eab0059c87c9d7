// Warns about things that an assignment is allowed to do, but that are likely to give wrong grades or
// reveal secrets.
import { join } from "node:path";
import { hasMark, shown } from "@goldleaf/base";
import { exposureWarnings } from "#disclosure";
import type { Assignment, Group } from "#model";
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

/** These warnings go only to the instructor, since a student can do nothing about them. */
export function staffWarnings(assignment: Assignment): string[] {
  const { groups, solution } = assignment;
  const untried = groups.find(
    ({ points, source }) => !solution && points > 0 && source.needs.shellLines,
  );
  const advice =
    "name a `solution`, so that a tool or a library that the sandbox lacks cannot cost students points";
  return [
    ...exposureWarnings(assignment),
    ...(untried ? [`nothing shows that the group "${untried.name}" can be passed; ${advice}`] : []),
  ];
}
