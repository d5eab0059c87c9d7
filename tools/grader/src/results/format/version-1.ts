// Migrates version 1 of class.jsonl. There, a unit test or a list of calls was stored as a case with an
// empty input, and a bug had no id. All else is as in version 2.

import { digest } from "@goldleaf/base";
import { type Bug, idOfBug, signatureOfCause } from "#model";
import type { ClassVersion2 } from "./version-2.ts";

type Listed<Name extends keyof ClassVersion2> =
  NonNullable<ClassVersion2[Name]> extends (infer T)[] ? T : never;
type Varied = Listed<"suggested">["failure"];

type CaseVersion1 = Extract<Varied, { kind: "input" }>["testCase"] & {
  calls?: Omit<Extract<Varied, { kind: "calls" }>, "kind">;
};

type WithCase<T> = Omit<T, "failure" | "id"> & { testCase: CaseVersion1 };
type BugVersion1 = WithCase<Listed<"bugs">> & { test?: { group: string; name: string } };

export interface ClassVersion1
  extends Omit<ClassVersion2, "bugs" | "suggested" | "questions" | "doubts"> {
  bugs?: BugVersion1[];
  suggested?: WithCase<Listed<"suggested">>[];
  questions?: WithCase<Listed<"questions">>[];
  doubts?: WithCase<Listed<"doubts">>[];
}

export const fromVersion1 = (old: ClassVersion1): ClassVersion2 => ({
  ...old,
  bugs: old.bugs && bugsFromVersion1(old.bugs),
  suggested: old.suggested?.map(withFailure),
  questions: old.questions?.map(withFailure),
  doubts: old.doubts?.map(withFailure),
});

function withFailure<T extends { testCase: CaseVersion1 }>({ testCase, ...rest }: T) {
  const failure: Varied = testCase.calls
    ? { kind: "calls", ...testCase.calls }
    : { kind: "input", testCase };
  return { ...rest, failure };
}

/**
 * A bug on a test or on calls gets the id that grading would give it today, so `--add` can extend it.
 * The wrong output that identifies a bug on an input was not stored, so its students stand in for that.
 */
export function bugsFromVersion1(bugs: BugVersion1[]): Listed<"bugs">[] {
  const taken = new Set<string>();
  return bugs.map(({ test, ...old }) => {
    const bug = withFailure(old);
    const failure = test ? { kind: "test" as const, ...test } : bug.failure;
    const byCause = idOfBug(failure, bug.status, signatureOfCause(bug.cause));
    const id =
      failure.kind === "input" || taken.has(byCause)
        ? idOfBug(failure, bug.status, digest(bug.submissions))
        : byCause;
    taken.add(id);
    return { ...bug, id, failure };
  });
}

/** The id that this bug had in version 1. Marks that were given through the bug then still carry it. */
export function idInVersion1({ status, failure }: Bug): string {
  const input =
    failure.kind === "input"
      ? failure.testCase.input
      : { args: [], files: new Map(), stdin: Buffer.alloc(0) };
  const calls = failure.kind === "calls" ? failure.source : undefined;
  const test = failure.kind === "test" ? { group: failure.group, name: failure.name } : undefined;
  return digest(status, input, calls, test).slice(0, 12);
}
