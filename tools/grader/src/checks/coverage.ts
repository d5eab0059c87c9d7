// `coverage: [PATTERN]`, beside `command`: how much of these files the command runs.
import ignore from "ignore";
import { type Program, shellJob, shellLimits } from "#build";
import { coverageIn, recorded } from "#instruments";
import type { Cause, Group } from "#model";
import type { CheckContext } from "./check-context.ts";

const maxNamed = 30;

/** Coverage is measured in a separate run, so that recording it cannot change the verdict. */
export async function measureCoverage(
  program: Program,
  line: string,
  patterns: string[],
  group: Group,
  { assignment, coverageVariant: variant }: CheckContext,
): Promise<Cause & { kind: "coverage" | "no-coverage" }> {
  const { source } = program.recipe;
  const job = recorded(shellJob(line, shellLimits(assignment.limits, group.limits)), source);
  const outcome = await program.run(job, { group, variant });
  const wanted = ignore().add(patterns);
  const files = [...coverageIn(outcome, source)]
    .filter(([path, { lines }]) => wanted.ignores(path) && lines.size > 0)
    .sort(([a], [b]) => (a < b ? -1 : 1));
  if (files.length === 0) return { kind: "no-coverage" };
  const lines = files.flatMap(([, file]) => [...file.lines.values()]);
  const unused = files.flatMap(([file, { functions }]) =>
    [...functions]
      .filter(([, { ran }]) => !ran)
      .sort(([a], [b]) => a - b)
      .map(([line, { name }]) => ({ file, line, function: name })),
  );
  return {
    kind: "coverage",
    files: files.map(([path]) => path),
    share: lines.filter(Boolean).length / lines.length,
    unused: unused.slice(0, maxNamed),
    moreUnused: Math.max(0, unused.length - maxNamed),
  };
}
