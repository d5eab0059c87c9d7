// A group that uses another group's cases, as `vary` does, takes its comparison and secrecy from that
// group.
import { resolve } from "node:path";
import { realPath } from "@goldleaf/base";
import type { Group } from "#model";
import type { GroupReader } from "./read-group.ts";
import type { KeyPath } from "./yaml-file.ts";

/** Returns `group` unchanged, unless it borrows cases. `at` is its place in assignment.yaml. */
export function withBorrowedCases(
  group: Group,
  at: KeyPath,
  all: Group[],
  reader: Pick<GroupReader, "assignment" | "mistakes">,
): Group {
  const { assignment, mistakes } = reader;
  const { source } = group;
  const name = source.needs.borrowedCases;
  if (name === undefined) return group;
  const dir = realPath(resolve(assignment.dir, name));
  const owners = all.filter(
    (other) => other.source.casesDir && realPath(other.source.casesDir) === dir,
  );
  const tests =
    owners.length > 0
      ? undefined
      : all.find((other) => other.name === name && other.source.kind === "tests");
  if (tests) {
    if (group.points > 0)
      mistakes.add(
        [...at, "points"],
        "Goldleaf cannot tell whether a new call is legal, so this group's points must be 0",
      );
    const { framework, buildsItself } = tests.source.needs;
    const needs = { reference: true, seed: true, framework, buildsItself };
    return {
      ...group,
      source: { ...source, needs, borrowedTests: name },
      hidden: group.hidden || tests.hidden,
      provide: tests.provide,
    };
  }
  if (group.points > 0 && assignment.validator === undefined) {
    const problem = `without a validator, Goldleaf cannot tell whether the inputs of "${source.kind}" are legal, so its points must be 0`;
    mistakes.add([...at, "points"], problem, [["validator"]]);
  }
  const owner = owners.find(({ hidden }) => hidden === group.hidden) ?? owners[0];
  if (owner === undefined) {
    const folders = all.flatMap((other) => other.source.needs.cases ?? []);
    const advice = folders.length > 0 ? `, such as ${folders[0]}` : "";
    mistakes.add(
      [...at, source.kind],
      `"${name}" must be the folder of a group's "cases"${advice}, or the name of a group with "tests"`,
    );
    return group;
  }

  const { mode, ...others } = group.comparison;
  const own = Object.entries(others).filter(([, value]) => value !== undefined && value !== false);
  return {
    ...group,
    source: {
      ...source,
      needs: {
        ...source.needs,
        commands: { ...owner.source.needs.commands, ...source.needs.commands },
      },
      borrowed: { dir: owner.source.casesDir as string, cases: owner.source.cases },
    },
    comparison: {
      ...owner.comparison,
      ...Object.fromEntries(own),
      mode: source.keys.compare === undefined ? owner.comparison.mode : mode,
    },
    hidden: group.hidden || owner.hidden,
    provide: group.provide ?? owner.provide,
    limits: { ...owner.limits, ...group.limits },
  };
}
