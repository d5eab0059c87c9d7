// Helpers for the importers of check50, Otter and ok. Goldleaf cannot read those tools' checks, so it runs
// their own commands.
import { GraderError, partOf, type Tree } from "@goldleaf/base";
import type { Machine, Sandbox } from "@goldleaf/sandbox";
import { readTestResults } from "#compare";
import type { OwnGrader } from "./plan.ts";

export const yamlToStartFrom = `To write the assignment yourself, start from this assignment.yaml, and keep the groups that fit:
  version: 1
  language: python
  solution: solution
  groups:
    - { name: output, points: 10, cases: cases }
    - { name: tests, points: 10, tests: pytest, provide: tests }
    - { name: own grader, points: 10, command: sh grade.sh, provide: grader }`;

export const refusal = (why: string): GraderError => new GraderError(`${why}\n${yamlToStartFrom}`);

/**
 * Returns the sandbox, or throws if `program` is not available in it. `sign` starts the error message, and
 * says what shows that the course uses this tool.
 */
export async function sandboxWith(
  program: string,
  sign: string,
  machine: Machine,
): Promise<Sandbox> {
  const sandbox = await machine.confined({ isRequired: false, toolchain: [], secrets: [] });
  if ((await sandbox.findPrograms([program], /^$/)).has(program)) return sandbox;
  throw refusal(
    `${sign}, and the command ${program} is not installed. Install it and import again. If it lies in a virtual environment, name that folder with --toolchain.`,
  );
}

/** The tool's own command, whose `line` writes its results to the file `{results}`. */
export const toolAsReferee = (name: string, line: string, files: Tree): OwnGrader => ({
  name,
  line: `{ ${line.replace("{results}", ".results")}; } >&2; cat .results`,
  layOut: (submitted) => new Map([...partOf(submitted, (path) => !files.has(path)), ...files]),
  scoreIn({ stdout }) {
    const { tests } = readTestResults([stdout]);
    const hasScores = tests.some(({ score }) => score !== undefined);
    const points = tests.map(({ score, outcome }) =>
      hasScores ? (score ?? 0) : Number(outcome === "passed"),
    );
    return tests.length === 0 ? undefined : points.reduce((sum, part) => sum + part, 0);
  },
});
