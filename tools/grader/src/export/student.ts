// Builds the students' copy of an assignment. It is put together only from what is known to be public,
// so an unexpected file is left out.

import { join } from "node:path";
import { fileEntry, GraderError, isInside, type Tree, under } from "@goldleaf/base";
import type { Machine } from "@goldleaf/sandbox";
import { stringify } from "yaml";
import { configName, insidePath, isSelfContained } from "#assignment";
import {
  exposedGoldens,
  publicSharedFiles,
  requireNoSolution,
  whyUnreviewed,
  withoutHiddenTests,
} from "#disclosure";
import { npmFilesOf, requirementsOf } from "#environment";
import { type Assignment, type Group, needsReview } from "#model";
import { readyToExport } from "#workflows";
import { visibleCaseFiles } from "./student-cases.ts";
import { folderOf, groupKeys } from "./student-groups.ts";

export interface StudentCopy {
  tree: Tree;
  /** What was left out, and why. */
  dropped: string[];
  /** The instructor's files that are copied into a submission. */
  provided: string[];
}

export async function studentCopy(
  assignment: Assignment,
  machine: Machine,
  seed: string,
): Promise<StudentCopy> {
  const { reference, solution, starter, explain, validator, smaller, submission } = assignment;
  const isPublic = (command?: string) =>
    command !== undefined && isSelfContained(command, machine.installed);
  // Without the validator, the reference could be asked about inputs that are not legal.
  const hasReference = isPublic(reference) && (validator === undefined || isPublic(validator));
  const shrink = assignment.shrink && hasReference && (smaller === undefined || isPublic(smaller));
  const [exposed] = exposedGoldens(assignment);
  if (exposed) throw new GraderError(exposed);
  const dropped: string[] = [];
  const drop = (what: string, why: string) => void dropped.push(`${what}, ${why}`);

  if (solution) drop("the solution", "which students never get");
  if (reference !== undefined && !hasReference) drop("the reference", "which is your solution");
  if (assignment.shrink && !shrink)
    drop("shrink", `which needs ${hasReference ? 'your "smaller" program' : "the reference"}`);
  if (explain && !isPublic(explain)) drop("explain", "which is a program of yours");
  if (validator && !isPublic(validator)) drop("the validator", "which is a program of yours");
  const wanted = assignment.groups.filter((group) => {
    const why =
      whyDropped(group, hasReference, isPublic) ??
      (needsReview(group, assignment) ? whyUnreviewed : undefined);
    return why === undefined || drop(`the group ${group.name}`, why);
  });
  const ready = await readyToExport(assignment, wanted, machine, seed);
  const prepared = withoutHiddenTests(ready, drop);
  const groups = prepared.map(({ group }) => group);
  if (groups.length === 0) {
    const reasons = dropped
      .filter((line) => line.startsWith("the group "))
      .map((line) => `\nLeft out ${line}.`);
    throw new GraderError(
      `no group is left for students; make one with cases visible${reasons.join("")}`,
    );
  }

  const folders = [starter, submission.provide, ...groups.map(({ provide }) => provide)].flatMap(
    (provided) => provided ?? [],
  );
  if (folders.some(({ dir }) => isInside(dir, join(assignment.dir, "examples")))) {
    throw new GraderError(
      "a provide or starter folder lies in examples/, which students must not get",
    );
  }
  const shared = publicSharedFiles(assignment, groups, ready, drop);
  const isTaken = assignment.folders.some(
    (dir) => dir !== submission.provide?.dir && isInside(dir, join(assignment.dir, "provided")),
  );
  const sharedDir =
    isTaken && submission.provide ? insidePath(assignment, submission.provide.dir) : "provided";
  const provided = [
    ...under(sharedDir, shared),
    ...prepared.flatMap((preparedGroup) =>
      under(
        folderOf(preparedGroup, assignment) ?? "",
        preparedGroup.studentPart?.files ?? preparedGroup.group.provide?.tree ?? new Map(),
      ),
    ),
  ];
  requireNoSolution(new Map(provided), assignment);

  const requirements = requirementsOf(assignment, groups, (line) => {
    const hasPassword = /:\/\/[^/\s]+:[^/\s]+@/.test(line);
    if (hasPassword) drop("a line of requirements.txt", "which holds a password");
    return !hasPassword;
  });

  const hasFewerChecks =
    assignment.groups.some((group) => group.points > 0 && !groups.includes(group)) ||
    prepared.some(
      ({ checks, studentPart }) => (studentPart?.checks ?? checks).length < checks.length,
    );
  const { program: _, ...rules } = submission;
  const config = {
    version: 1,
    title: assignment.title,
    language: assignment.language,
    reference: hasReference ? reference : null,
    starter: starter && insidePath(assignment, starter.dir),
    submission: { ...rules, provide: shared.size > 0 ? sharedDir : undefined },
    args: assignment.args,
    env: assignment.env,
    limits: assignment.limits,
    shrink,
    smaller: isPublic(smaller) ? smaller : undefined,
    explain: isPublic(explain) ? explain : undefined,
    validator: isPublic(validator) ? validator : undefined,
    partial: hasFewerChecks,
    groups: prepared.map((preparedGroup) => groupKeys(preparedGroup, assignment)),
  };
  const tree: Tree = new Map([
    [configName, fileEntry(stringify(config, withoutDefaults))],
    [".gitattributes", fileEntry("* -text\n")],
    ...npmFilesOf(assignment),
    ...(requirements?.files ?? []),
    ...provided,
    ...(starter ? under(insidePath(assignment, starter.dir), starter.tree) : []),
    ...visibleCaseFiles(assignment, prepared),
  ]);
  return { tree, dropped, provided: [...new Set(provided.map(([path]) => path))] };
}

function whyDropped(
  { hidden, source: { needs } }: Group,
  hasReference: boolean,
  isPublic: (command: string) => boolean,
) {
  if (hidden) return "which is hidden";
  const own = Object.entries(needs.commands ?? {}).filter(([, command]) => !isPublic(command));
  const lacking = [
    ...own.map(([key]) => `your "${key}" program`),
    ...Object.keys(needs.privateFolders ?? {}).map((key) => `your ${key}`),
    ...(needs.reference && !hasReference ? ["your answers"] : []),
  ];
  return lacking.length > 0 ? `which needs ${lacking.join(" and ")}` : undefined;
}

function withoutDefaults(key: unknown, value: unknown) {
  // For these keys, an empty or false value is not the default, so it must be written.
  if (key === "outputs" || key === "leaks" || key === "review") return value;
  const isEmpty = typeof value === "object" && value !== null && Object.keys(value).length === 0;
  return value === false || isEmpty ? undefined : value;
}
