/** What a person has entered for one submission in marks.csv. An empty cell is undefined. */
export interface Marks {
  /** By the names of the `manual` groups. */
  points: Map<string, number>;
  extensionDays?: number;
  daysLate?: number;
  adjust?: number;
  override?: number;
  comment?: string;
  excused?: boolean;
}

export interface LatePolicy {
  /** In ISO 8601. It has an offset, unless there is a `zone`. */
  due: string;
  /** A named zone, such as America/New_York, whose clock the late days follow. */
  zone?: string;
  percentPerDay: number;
  graceMinutes: number;
}

export interface Adjustment {
  kind: "late" | "adjust" | "override";
  /** By how much it changed the score. */
  points: number;
  /**
   * The change that was asked for, or the new score for an override. A score stops at 0, so a deduction in
   * `points` may be smaller.
   */
  asked: number;
  /** For late work. `by` says where the days come from. */
  late?: { days: number; percentPerDay: number; by: "time" | "commit" | "staff" };
}

/** The columns that marks.csv has besides those of the groups. */
export const marksColumns = {
  who: ["submission", "name"],
  entries: ["extension_days", "days_late", "adjust", "override", "comment", "excused"],
  bookkeeping: ["student_key", "hand_in"],
} as const;

/** What applying marks needs to know of an assignment. A stored class keeps it. */
export interface MarkingScheme {
  name: string;
  title: string;
  late?: LatePolicy;
  /** All the assignment's groups, also under --group. */
  groups: SchemeGroup[];
}

export interface SchemeGroup {
  name: string;
  points: number;
  bonus?: boolean;
  hidden: boolean;
  /** A person gives its points. */
  isManual: boolean;
  /** False for a group that --group left out. */
  isGraded: boolean;
}
