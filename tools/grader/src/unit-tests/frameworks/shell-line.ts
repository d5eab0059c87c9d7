// `tests: LINE`: a framework that Goldleaf knows only by the results that the instructor's shell line writes.

import { resultsPath } from "@goldleaf/sandbox";
import { shellLimits } from "#build";
import { endingOfLine } from "#checks";
import { firstErrors } from "#languages";
import type { Assignment, Group } from "#model";
import type { Command, Framework, Suite } from "./framework.ts";
import { eventsOfReports, reportsIn } from "./reported-tests.ts";

export interface Lines {
  tests: string;
  alone?: string;
}

export const shellLine = (lines: Lines, group: Group, assignment: Assignment): Framework => ({
  name: [lines.tests, lines.alone ?? []].flat().join("\n"),
  title: "the line of the tests",
  defaultWeight: 1,
  needs: () => [],
  build: async ({ submission }) => ({
    ...suiteOf(lines, group, assignment),
    program: submission,
  }),
});

function suiteOf(
  { tests, alone }: Lines,
  group: Group,
  assignment: Assignment,
): Omit<Suite, "program"> {
  const limits = shellLimits(assignment.limits, group.limits);
  const lineFor = (isAlone?: boolean) => (isAlone && alone ? alone : tests);
  return {
    provide: group.provide,
    limits,
    unbuilt: new Map(),
    hasAloneLine: alone !== undefined,
    batches: (all) => [all],
    command({ wanted: [test] = [], isAlone }) {
      if (!isAlone || test === undefined) return commandOfLine(tests);
      const env = {
        TEST_NAME: test.name,
        // Not `escapeRegExp`: other tools read this, and to some of them `\<` or `\'` is special.
        TEST_PATTERN: test.name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"),
        TEST_CLASS: test.class ?? test.suite ?? "",
      };
      return { ...commandOfLine(lineFor(isAlone)), env };
    },
    async read(outcome, { knownTests, isAlone }) {
      const ending = endingOfLine(lineFor(isAlone), outcome, limits, group, assignment);
      const { tests: reported, problem } = reportsIn(outcome, knownTests);
      const { events, ...facts } = eventsOfReports(reported, knownTests);
      const line = { ...facts, ending, problem, log: firstErrors(outcome.stdout) };
      return [...events, { event: "line-ended", line }];
    },
  };
}

/** Runs a line that writes to {results}, which is a folder if the line uses it as one. */
export function commandOfLine(line: string): Command {
  const folder = line.includes("{results}/") ? "mkdir -p {results}\n" : "";
  return { argv: ["/bin/sh", "-c", (folder + line).replaceAll("{results}", resultsPath)] };
}
