import { locateAssignment } from "#assignment";
import type { Assignment } from "#model";
import { openAssignment } from "#workflows";
import { bundledAssignments } from "./install.ts";

/** The assignment that the user named: a folder, or one that came with the install. */
export const assignmentNamed = (given: string, groupNames?: string[]): Assignment =>
  openAssignment(locateAssignment(given, bundledAssignments()), groupNames);
