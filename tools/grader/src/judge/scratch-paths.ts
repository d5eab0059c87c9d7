/** Makes the paths in a compiler's or a program's messages relative to the submission again. */
export const withoutScratchPaths = (text: string): string =>
  text.replace(/(?<![\w./-])(?:\/[\w.-]+){0,9}\/(?:run|goldleaf-[\w#]{16})\/work\//g, "");
