// Which checks and runs are hidden from students.

import type { Group, Visibility } from "#model";

type Marked = { visibility?: Visibility };

/** A student learns nothing of such a check before the release. */
export const isHidden = ({ visibility }: Marked, { hidden }: Pick<Group, "hidden">): boolean =>
  hidden || visibility !== undefined;

/** A test whose own visibility is `hidden` counts toward the score, but is never shown. */
export const isEverReleased = ({ visibility }: Marked): boolean => visibility !== "hidden";

/** 0 for a visible test, 1 for one that the release shows, and 2 for one that is never shown. */
export const secrecyLevel = (test: Marked, group: Pick<Group, "hidden">): number =>
  isEverReleased(test) ? Number(isHidden(test, group)) : 2;

/** Whether a group's runs or files contain something that a visible run must never see. */
export const holdsSecrets = (group: Pick<Group, "hidden"> | undefined, checks: Marked[] = []) =>
  group !== undefined && (group.hidden || checks.some((check) => isHidden(check, group)));
