// An --out folder as it was read at one moment.

import type { Roster } from "#lms";
import type { SchemeGroup } from "#model";
import type {
  Entered,
  FinalResult,
  MarksFile,
  PublishOptions,
  StoredClass,
  StoredResult,
} from "#results";
import type { MarkingState } from "./views.ts";

export interface Snapshot extends Entered {
  stored: StoredClass;
  /** Changes when the class is graded again. */
  grading: string;
  file: MarksFile;
  manual: SchemeGroup[];
  /** An id names nobody, and stays the same when a new submission has another name. */
  byId: Map<string, StoredResult>;
  idOf: Map<string, string>;
  options: PublishOptions;
  roster?: Roster;
  finalOf(result: StoredResult): FinalResult;
  stateOf(result: StoredResult): MarkingState;
  sectionOf(result: StoredResult): string | undefined;
}

export const isToDo = (state: MarkingState): boolean => state === "unmarked" || state === "check";
