import type { FailedSubmission } from "./language.ts";

const lacksName =
  /module '(\w+)' has no attribute '(\w+)'|cannot import name '(\w+)' from '(\w+)'/g;

/**
 * Detects that Python loaded another module in place of the student's. The sign is an error that the module
 * lacks a name, although the student's file defines that name.
 */
export function explainShadowedModule({ output, own }: FailedSubmission): string | undefined {
  for (const [said, ...parts] of output.matchAll(lacksName)) {
    const [module, name] = parts[0] ? parts : [parts[3], parts[2]];
    const defines = new RegExp(`^((def|class) +${name}\\b|${name} *=)`, "m");
    const isCircular = output.includes(`partially initialized ${said}`);
    // Students often comment code out by putting it in a long string.
    const code = `${own.get(`${module}.py`) ?? ""}`.replace(/("""|''')[\s\S]*?\1/g, '""');
    if (!isCircular && defines.test(code))
      return `Python loaded another module called ${module} in place of your ${module}.py, so give your file another name`;
  }
  return undefined;
}
