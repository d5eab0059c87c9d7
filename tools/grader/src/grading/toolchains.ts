// Finds the instructor's own install of a language, such as rustup's, so that the sandbox can use it.
import { helperLimits, type Machine, type Sandbox } from "@goldleaf/sandbox";
import { type Language, languages } from "#languages";
import type { Assignment, Group } from "#model";
import { frameworkNamed, needsOfFrameworks } from "#unit-tests";

/** The languages that the assignment names, by itself or through a framework. */
const namedLanguages = ({ language }: Assignment, groups: Group[]): Language[] => {
  const names = [
    language,
    ...groups.map(({ source }) => frameworkNamed(source.needs.framework)?.language),
  ];
  return languages.filter(({ name }) => names.includes(name));
};

export async function openSandbox(
  assignment: Assignment,
  groups: Group[],
  machine: Machine,
  isRequired: boolean,
  privatePaths: string[] = [],
): Promise<Sandbox> {
  const options = { isRequired, secrets: [assignment.dir, ...assignment.folders, ...privatePaths] };
  const { nodeModules } = machine;
  const given = [
    ...assignment.submission.toolchain,
    ...(nodeModules ? [`${nodeModules}/.bin`, nodeModules] : []),
  ];
  const needs = needsOfFrameworks(assignment, groups);
  const found = await findToolchains([...namedLanguages(assignment, groups), ...needs], machine);
  if (found.length === 0) return machine.confined({ ...options, toolchain: given });
  try {
    return await machine.confined({ ...options, toolchain: [...given, ...found] });
  } catch (error) {
    // Students' programs may run as a user who cannot read the instructor's install. The system's
    // install is used then.
    const sandbox = await machine.confined({ ...options, toolchain: given });
    const tools = namedLanguages(assignment, groups).flatMap(({ usualTools = [] }) => usualTools);
    if ((await sandbox.findPrograms(tools, /$^/)).size < tools.length) throw error;
    return sandbox;
  }
}

async function findToolchains(
  named: { findToolchain?: string }[],
  { trusted }: Machine,
): Promise<string[]> {
  const script = named
    .flatMap(({ findToolchain }) => (findToolchain ? `(${findToolchain})` : []))
    .join("\n");
  if (script === "" || trusted.isolation === "container") return [];
  const workspace = trusted.open({ tree: new Map(), scripts: {} });
  const { stdout } = await workspace
    .run({ argv: ["/bin/sh", "-c", script], limits: helperLimits })
    .finally(workspace.close);
  return stdout
    .toString()
    .split("\n")
    .filter((dir) => dir.startsWith("/") && !/^\/(usr(\/local)?)?$/.test(dir));
}
