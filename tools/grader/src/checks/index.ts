// The kinds of group. Each is prepared once for a class, and gives `CheckResult`s for a program.

export { CaseRunner } from "./case-runner.ts";
export { inferMayThrow } from "./cases.ts";
export type { CheckContext, ReadyInstrument } from "./check-context.ts";
export { digestOfChecks } from "./digest-of-checks.ts";
export { type InputDomain, isLegal } from "./input-domain.ts";
export type { Explorer, GradedProgram, KnownCheck, PreparedGroup } from "./kind.ts";
export { kindOf, vocabulary } from "./kinds.ts";
export { requireInstalled } from "./not-installed.ts";
export { ownSource } from "./own-source.ts";
export { resultOf, troubleOf } from "./results.ts";
export { judgeCase, runCase } from "./run-case.ts";
export { withWeights } from "./weights.ts";
