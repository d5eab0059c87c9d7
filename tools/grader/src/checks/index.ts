// The kinds of group. Each is prepared once for a class, and gives `CheckResult`s for a program.

export { adviceToInstall } from "./advice-to-install.ts";
export { CaseRunner } from "./case-runner.ts";
export { cases, inferMayThrow } from "./cases.ts";
export type { CheckContext, ReadyInstrument } from "./check-context.ts";
export { command } from "./command.ts";
export { digestOfChecks } from "./digest-of-checks.ts";
export type { Candidate, Explorer, Miss } from "./explorer.ts";
export { generate, seedOf } from "./generate.ts";
export { hintsOf, type InputDomain, isLegal } from "./input-domain.ts";
export type { GradedProgram, Kind, KnownCheck, PreparedGroup } from "./kind.ts";
export { defineKind } from "./kind.ts";
export { manual } from "./manual.ts";
export { mutants } from "./mutants.ts";
export { requireInstalled } from "./not-installed.ts";
export { ownSource } from "./own-source.ts";
export { resultOf, resultOfTrouble, troubleOf } from "./results.ts";
export { judgeCase, runCase } from "./run-case.ts";
export { endingOfLine } from "./shell-line.ts";
export { varyInputs } from "./vary/inputs.ts";
export { withWeights } from "./weights.ts";
