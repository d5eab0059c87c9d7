import { locateAssignment } from "../assignment/locate.ts";
import { openAssignment } from "../grading/open-assignment.ts";
import type { Assignment } from "../model/assignment.ts";
import { bundledAssignments } from "./install.ts";

/** The assignment that the user named: a folder, or one that came with the install. */
export const assignmentNamed = (given: string, groupNames?: string[]): Assignment =>
  openAssignment(locateAssignment(given, bundledAssignments()), groupNames);
