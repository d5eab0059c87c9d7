// Turns the records of class.jsonl, in any version, into today's model.

import type { StoredClass } from "../stored-class.ts";
import { type ClassVersion1, fromVersion1 } from "./version-1.ts";
import type { ClassVersion2 } from "./version-2.ts";

/** The version that is written. */
export const classVersion = 2;

/** The file's digest has shown that the records are just as a release of that version wrote them. */
export function readClass(version: number, [head, ...results]: object[]): StoredClass {
  const written = { ...head, results };
  return version === 1 ? fromVersion1(written as ClassVersion1) : (written as ClassVersion2);
}

/** Makes every member required, at any depth, so that a missing optional member is an error too. */
type Complete<T> = T extends Buffer | Map<unknown, unknown>
  ? T
  : { [Name in keyof T]-?: Complete<T[Name]> };

type Fits<Given extends Wanted, Wanted> = Given;

// If either line fails the type check, the model and the stored format differ. The top of
// `version-2.ts` says what to do.
export type ModelHasAllThatIsStored = Fits<Complete<StoredClass>, Complete<ClassVersion2>>;
export type FormatHasAllOfTheModel = Fits<Complete<ClassVersion2>, Complete<StoredClass>>;
