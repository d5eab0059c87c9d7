/** What tells one unit test from the others in its group. */
export interface TestId {
  name: string;
  /** JUnit XML's `classname`. */
  class?: string;
  /** The names of the suites around it, outermost first. */
  suite?: string;
}

/** One test, as a results file reports it. */
export interface ReportedTest extends TestId {
  outcome: "passed" | "failed" | "error" | "skipped";
  /** The source that declares it, where the format says. */
  file?: string;
  /** The test's own failure message. `details` is the longer text, such as a stack trace. */
  message?: string;
  details?: string;
  /** Set if the failure is that of the test or suite of this name, which the test lies within. */
  parent?: string;
  /** The id that JUnit's own launcher gives to the test. */
  uniqueId?: string;
  /** The rest come only from Gradescope's results.json. */
  score?: number;
  weight?: number;
  /** It has a score but no maximum, so its weight is just that score. */
  hasNoMaximum?: boolean;
  visibility?: Visibility;
}

/** When Gradescope shows a test that it does not show at once. */
export type Visibility = "hidden" | "after_due_date" | "after_published";

export const keyOf = (test: TestId): string => JSON.stringify([test.suite, test.class, test.name]);
