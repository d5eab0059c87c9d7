// Reads assignment.yaml and its folders into an `Assignment`, or into a list of all their
// mistakes.

export { awaitedSolutionMistakes, needsSolution } from "./awaited-solution.ts";
export { parseCases } from "./cases.ts";
export {
  assignmentFiles,
  instructorCommands,
  instructorWords,
  isSelfContained,
  readsOwnFolder,
} from "./command-dependencies.ts";
export { insidePath } from "./inside-path.ts";
export { type Loaded, loadAssignment } from "./load.ts";
export { configName, locateAssignment } from "./locate.ts";
export { type Move, makeMove } from "./loose-inputs.ts";
export { assignmentSchema, caseSchema } from "./schema.ts";
export { selectGroups, unknownGroups } from "./select-groups.ts";
export { commandWords, text } from "./values.ts";
export type { KindKeys, Vocabulary } from "./vocabulary.ts";
export { caseWarnings, staffWarnings } from "./warnings.ts";
export { assignmentYaml } from "./write-yaml.ts";
export { readYaml } from "./yaml-file.ts";
