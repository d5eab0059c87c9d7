// What the two generators of inputs share. It has its own entry point, so that a plain game never loads it.
export { type CaseFolder, readGeneratorOptions, writeCaseFolders } from "./case-folders.ts";
export { Random } from "./random.ts";
