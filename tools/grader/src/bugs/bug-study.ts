// Finds the bugs that several students share. It changes no score.

import { filesOf, MiB } from "@goldleaf/base";
import type { ExplainedFailure } from "#feedback";
import type { GradedRun, Grader } from "#grading";
import type { Report, Result } from "#model";
import { doubtsOf, suggestCases } from "./beyond-the-cases.ts";
import { crossTry } from "./cross-try.ts";
import {
  callFindingsOf,
  type FailureProfile,
  failureProfileOf,
  testFindingsOf,
} from "./failure-profile.ts";
import { groupBugs } from "./group-bugs.ts";

export type BugFindings = Pick<Report, "bugs" | "suggested" | "doubts" | "caseInputs">;

/**
 * The most bytes of built programs to keep in memory. Other programs are rebuilt, or read from the
 * cache.
 */
const maxHeldBytes = 64 * MiB;

export class BugStudy {
  readonly #grader: Grader;
  readonly #profiles = new Map<string, FailureProfile>();
  #heldBytes = 0;

  constructor(grader: Grader) {
    this.#grader = grader;
  }

  /** Keeps a summary of one submission's failures, so that its runs can be freed. */
  async add(submission: string, run: GradedRun, failures: ExplainedFailure[]): Promise<void> {
    const { student } = run;
    const tests = [...testFindingsOf(run), ...callFindingsOf(run)];
    this.#profiles.delete(submission);
    if (student === undefined || failures.length === 0) {
      if (tests.length > 0) this.#profiles.set(submission, failureProfileOf(undefined, [], tests));
      return;
    }
    const { program } = student;
    for (const { length } of filesOf((await program.build()).tree).values())
      this.#heldBytes += length;
    const copy = program.copyWithoutRuns({ withBuilds: this.#heldBytes <= maxHeldBytes });
    this.#profiles.set(submission, failureProfileOf(copy, failures, tests));
  }

  /**
   * Runs each program on the other students' smallest failing inputs, and groups the students who fail
   * in the same way.
   */
  async conclude(results: Result[]): Promise<BugFindings> {
    const { assignment } = this.#grader;
    // The profiles take the order of the results, so it makes no difference who was graded first.
    const profiles = new Map(
      results.flatMap(({ submission }) => {
        const profile = this.#profiles.get(submission);
        return profile ? [[submission, profile] as const] : [];
      }),
    );
    const shared = await crossTry([...profiles.values()], this.#grader);
    return {
      bugs: groupBugs(profiles, shared),
      suggested: suggestCases(results, profiles, assignment),
      doubts: doubtsOf(results, profiles, assignment),
      caseInputs: assignment.groups.flatMap((group) =>
        group.source.cases.map(({ name, input }) => ({ group: group.name, name, input })),
      ),
    };
  }
}
