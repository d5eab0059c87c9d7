// Imports a Kattis or DOMjudge problem package as an assignment.

export { describeImport } from "./describe-import.ts";
export { importPackage } from "./import.ts";
export { ProblemPackage } from "./package.ts";
export { readPackage } from "./read-package.ts";
