// An importer returns a plain description of an assignment, which `write.ts` turns into a folder.
import type { Tree } from "@goldleaf/base";
import type { Machine, Outcome } from "@goldleaf/sandbox";

export interface Course {
  place: string;
  /** The course's files, without the `versions`. */
  tree: Tree;
  versions: Version[];
  /** The links that were not followed. */
  links: string[];
  /** The language that the user named. */
  language?: string;
  /** A problem package is read whole, with no version set apart. */
  isProblemPackage?: boolean;
}

/** Returns undefined if the course is not of this importer's kind. */
export type Importer = (
  course: Course,
  machine: Machine,
) => Plan | undefined | Promise<Plan | undefined>;

export interface Plan {
  /** What was recognised, such as "a Maven project". */
  origin: string;
  language?: string;
  submission?: { files?: string[]; ignore?: string[]; build?: string; run?: string };
  /** apt packages, besides those that Goldleaf infers. */
  packages?: string[];
  env?: Record<string, string>;
  /** Any other keys of assignment.yaml, such as `limits`. */
  keys?: Record<string, unknown>;
  groups: PlannedGroup[];
  /** If set, the import adds no `vary` group to these groups. */
  hasFinalGroups?: boolean;
  /** The folders that the groups name, and any other file of the assignment, by its path there. */
  files: Tree;
  /** The files that are copied over every submission. */
  provided?: Tree;
  /** The code that lies in the course's own folder, which may be a solution or a starter. */
  work: Tree;
  /** Whether courses of this kind give the code in `work` to students. */
  isWorkHandedOut?: boolean;
  /**
   * Set if the format says which code is the solution and which the starter. Otherwise that is worked
   * out from the course and `work`.
   */
  versions?: Version[];
  /** Where the solution goes in the assignment, if not in solution/. */
  solutionDir?: string;
  /** Set if the format says how the course grades itself. Otherwise that command is searched for. */
  own?: OwnGrader;
  /** The course's files that were read and put into another form. */
  read?: string[];
  /** The files with which a student would try to make the course's command succeed. */
  sabotage?: Tree;
  /** Each is a sentence on something that the import chose, or that the instructor should know. */
  notes?: string[];
  /**
   * Each is a sentence on something that was not imported, and on what to do about it. `DIR` stands for the
   * new folder.
   */
  notCarried: string[];
}

export interface PlannedGroup {
  /** The group's keys, as they are written in assignment.yaml. */
  keys: { name: string; points: number; cases?: string; tests?: string; hidden?: true } & Record<
    string,
    unknown
  >;
  /**
   * Whether the group's points are only an estimate, until a run of the solution shows its tests'
   * weights.
   */
  takesPointsOfTests?: boolean;
}

/** One copy of the code that students are to write. */
export interface Version {
  /** Where the version was found, as shown to the user. */
  place: string;
  tree: Tree;
  /** What the version is, according to its name or to the flag that gave it. */
  namedAs?: "solution" | "starter" | "other";
  /** Whether the user named it with a flag. */
  isGiven?: boolean;
}

/** The command with which the course grades itself. */
export interface OwnGrader {
  /** For a person to read, such as "`make test`". */
  name: string;
  /** A shell script, which runs in the folder that `layOut` gives. */
  line: string;
  layOut(submitted: Tree): Tree;
  /**
   * Reads the score, if the grader gives points. Any other grader passes a submission by exiting with
   * 0.
   */
  scoreIn?(outcome: Outcome): number | undefined;
}
