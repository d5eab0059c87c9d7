// Proposes how to build a student's project when it is not laid out as the solution is.
// `grading/repairs/choose-repair.ts` decides what is actually graded.

import { type OfferedLanguage, offeredLanguages } from "#languages";
import { compiledCommands } from "./c.ts";
import { goCommands, withCoursesGoVersion, withCoursesModuleName } from "./go.ts";
import { javaCommands } from "./java.ts";
import { withCoursesPackage, withoutJetBrainsAnnotations } from "./java-source.ts";
import type { Adaptation, ChooseCommands } from "./project.ts";
import {
  withoutColabLines,
  withoutFolderInImports,
  withoutUnusedImports,
} from "./python-source.ts";
import { rustCommands, withCoursesEdition, withCoursesPackageName } from "./rust.ts";
import { scriptCommands } from "./scripts.ts";
import { withIntMain } from "./void-main.ts";

export { javaTypesIn, supersededClasses, withoutJavaText } from "./java-classes.ts";
export type { Adaptation, Commands, StudentProject } from "./project.ts";

const choosers: Record<string, (language: OfferedLanguage) => ChooseCommands> = {
  c: compiledCommands,
  cpp: compiledCommands,
  java: () => javaCommands,
  go: goCommands,
  rust: () => rustCommands,
  python: scriptCommands,
  node: scriptCommands,
};

/** Undefined if the assignment names no language, since its commands are then the instructor's own. */
export function commandChooser(name: string | undefined): ChooseCommands | undefined {
  const language = offeredLanguages.find((offered) => offered.name === name);
  return language && choosers[language.name]?.(language);
}

/** Each one changes nothing in a project of another language. */
export const adaptations: Adaptation[] = [
  withoutJetBrainsAnnotations,
  withoutColabLines,
  withoutFolderInImports,
  withoutUnusedImports,
  withIntMain,
  withCoursesGoVersion,
  withCoursesEdition,
  withCoursesModuleName,
  withCoursesPackageName,
  withCoursesPackage,
];
