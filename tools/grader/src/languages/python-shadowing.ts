import type { FailedSubmission } from "./language.ts";

const lacksName =
  /module '(\w+)' has no attribute '(\w+)'|cannot import name '(\w+)' from '(\w+)'/g;

/** Python says that a module lacks a name which the student's file of that name defines, so it has loaded another one. */
export function explainHiddenModule({ output, own }: FailedSubmission): string | undefined {
  for (const [said, ...parts] of output.matchAll(lacksName)) {
    const [module, name] = parts[0] ? parts : [parts[3], parts[2]];
    const defines = new RegExp(`^((def|class) +${name}\\b|${name} *=)`, "m");
    const isCircular = output.includes(`partially initialized ${said}`);
    if (!isCircular && defines.test(`${own.get(`${module}.py`) ?? ""}`))
      return `Python loaded another module called ${module} in place of your ${module}.py, so give your file another name`;
  }
  return undefined;
}
