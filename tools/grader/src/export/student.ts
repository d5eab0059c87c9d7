// The assignment as students may have it. It is put together from what is known to be public, so a
// file that nobody thought of is left out, not handed out.
import { join, relative, resolve } from "node:path";
import { split } from "shlex";
import { stringify } from "yaml";
import { configName } from "../assignment/load.ts";
import type { Assignment, Group } from "../assignment/model.ts";
import { GraderError } from "../base/errors.ts";
import { installedPrograms } from "../base/install.ts";
import { isInside } from "../base/paths.ts";
import { readTree, type Tree } from "../base/tree.ts";
import { fileEntry, under } from "./write.ts";

/** Whether students can run a command without anything of the instructor's. */
const isPublic = (command: string | null | undefined) =>
  typeof command === "string" &&
  !command.includes("{assignment}") &&
  installedPrograms().has(split(command)[0] ?? "");

export function studentCopy(assignment: Assignment): { tree: Tree; dropped: string[] } {
  const { dir, reference, explain, shrink, submission, provided } = assignment;
  const dropped: string[] = [];
  const hasReference = isPublic(reference);
  const drop = (what: string, why: string) => void dropped.push(`${what}, ${why}`);

  if (reference !== null && !hasReference) drop("the reference", "which is your solution");
  if (shrink && !hasReference) drop("shrink", "which needs the reference");
  if (explain && !isPublic(explain)) drop("explain", "which is a program of yours");
  const groups = assignment.groups.filter(({ name, hidden, generate }) => {
    if (hidden) return drop(`the group ${name}`, "which is hidden");
    if (generate && !(hasReference && isPublic(generate))) {
      return drop(`the group ${name}`, "which needs your generator and reference");
    }
    return true;
  });
  if (groups.length === 0)
    throw new GraderError("no group is left for students; make one with cases visible");

  const examples = join(dir, "examples");
  if (submission.provide && isInside(resolve(dir, submission.provide), examples)) {
    throw new GraderError("submission.provide lies in examples/, which students must not get");
  }

  const lines = (some: Group[]) => some.map(({ command }) => command).join("\n");
  const hiddenLines = lines(assignment.groups.filter(({ hidden }) => hidden));
  const openLines = [lines(groups), submission.build, submission.run].join("\n");
  const given = new Map(provided);
  for (const path of provided.keys()) {
    if (!hiddenLines.includes(path) || openLines.includes(path)) continue;
    given.delete(path);
    drop(`the provided file ${path}`, "which only a hidden group names");
  }

  const config = {
    version: 1,
    title: assignment.title,
    reference: hasReference ? reference : null,
    submission: { ...submission, provide: given.size > 0 ? "provided" : undefined },
    args: assignment.args,
    limits: assignment.limits,
    shrink: shrink && hasReference,
    explain: isPublic(explain) ? explain : undefined,
    groups: groups.map(({ casesDir, ...group }) => ({
      ...group,
      cases: casesDir && insidePath(assignment, casesDir),
    })),
  };
  const tree: Tree = new Map([
    [configName, fileEntry(stringify(config, withoutDefaults))],
    [".gitattributes", fileEntry("* -text\n")],
    ...under("provided", given),
    ...groups.flatMap(({ cases }) =>
      cases.flatMap((one) => under(insidePath(assignment, one.dir), readTree(one.dir))),
    ),
  ]);
  return { tree, dropped };
}

const withoutDefaults = (_: unknown, value: unknown) =>
  value === false || (Array.isArray(value) && value.length === 0) ? undefined : value;

export function insidePath({ dir }: Assignment, path: string): string {
  if (isInside(path, dir)) return relative(dir, path);
  throw new GraderError(
    `${path} lies outside the assignment's folder, so it cannot be exported; move it in`,
  );
}
