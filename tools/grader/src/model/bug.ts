// A bug that students have in common, and the id that tells it from the others.

import { digest, groupBy } from "@goldleaf/base";
import type { Cause, Status } from "./cause.ts";
import { type Failure, keyOfFailure } from "./failure.ts";

export interface Bug {
  /** Made by `idOfBug`. Marks that are given through the bug record it. */
  id: string;
  submissions: string[];
  /** All these submissions were seen to fail it, with this status. */
  failure: Failure;
  status: Status;
  /** How the first of them failed it. */
  cause?: Cause;
}

/**
 * The first part of an id says what was failed, and the second says how. So the students who subtract
 * and those who multiply have different ids, though they fail the same test.
 */
export function idOfBug(failure: Failure, status: Status, signature: string, setting = ""): string {
  const what = digest(keyOfFailure(failure), status).slice(0, 12);
  return `${what}-${digest(signature, setting).slice(0, 12)}`;
}

/** Whether the bugs with these ids fail the same thing with the same status, in whatever way. */
export const shareFailure = (id: string, other: string): boolean =>
  id.split("-")[0] === other.split("-")[0];

/** This text is the same for two programs that fail a unit test, or a list of calls, in the same way. */
export function signatureOfCause(cause: Cause | undefined): string {
  if (cause === undefined) return "";
  if (cause.kind === "call-differs") return digest(cause.did);
  // An object's address differs from run to run.
  const said = "said" in cause ? cause.said?.replace(/0x[\da-f]+|@[\da-f]+/g, "") : undefined;
  return digest(cause.kind, said, "name" in cause && cause.name);
}

/** Joins the bugs that have the same id, and puts the largest first. */
export const mergeBugs = (bugs: Bug[]): Bug[] =>
  [...groupBy(bugs, ({ id }) => id).values()]
    .map((same) => ({
      ...(same[0] as Bug),
      submissions: [...new Set(same.flatMap(({ submissions }) => submissions))],
    }))
    .sort((a, b) => b.submissions.length - a.submissions.length);
