// What an importer gives: a plain description of an assignment. `write.ts` makes the folder of it.
import type { Tree } from "@goldleaf/base";
import type { Machine, Outcome } from "@goldleaf/sandbox";

export interface Course {
  place: string;
  /** All but the `versions`. */
  tree: Tree;
  versions: Version[];
  /** The links that were not followed. */
  links: string[];
  /** The one that the user named. */
  language?: string;
  /** A problem package is read whole, with no version set apart. */
  isProblemPackage?: boolean;
}

/** Undefined if the course is not of its kind. */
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
  /** The import adds no note on new inputs to these groups. */
  hasFinalGroups?: boolean;
  /** The folders that the groups name, and any other file of the assignment, by its path there. */
  files: Tree;
  /** What is laid over every submission. */
  provided?: Tree;
  /** The code that lies in the course's own folder, which may be a solution or a starter. */
  work: Tree;
  /** Courses of this kind hand that code out. */
  isWorkHandedOut?: boolean;
  /** For a format that says which code is which. Otherwise they are worked out from the course and `work`. */
  versions?: Version[];
  /** Where the solution goes in the assignment, if not in solution/. */
  solutionDir?: string;
  /** For a format that says how the course grades itself. Otherwise that command is searched for. */
  own?: OwnGrader;
  /** The course's files that were read and put into another form. */
  read?: string[];
  /** The files with which a student would try to make the course's command succeed. */
  sabotage?: Tree;
  /** Each is a sentence on something that the import chose, or that the instructor should know. */
  notes?: string[];
  /** Each is a sentence on something that was not carried over, and on what to do about it. `DIR` stands for the new folder. */
  notCarried: string[];
}

export interface PlannedGroup {
  /** As assignment.yaml has them. */
  keys: { name: string; points: number; cases?: string; tests?: string; hidden?: true } & Record<
    string,
    unknown
  >;
  /** Its points are an estimate, until a run of the solution shows what its tests weigh. */
  takesPointsOfTests?: boolean;
}

/** One copy of the code that students are to write. */
export interface Version {
  /** Where it lies, for a person to read. */
  place: string;
  tree: Tree;
  /** What its name, or the flag that gave it, says that it is. */
  namedAs?: "solution" | "starter" | "other";
  /** A flag has named it. */
  isGiven?: boolean;
}

/** The command with which the course grades itself. */
export interface OwnGrader {
  /** For a person to read, such as "`make test`". */
  name: string;
  /** A shell script, which runs in the folder that `layOut` gives. */
  line: string;
  layOut(submitted: Tree): Tree;
  /** For a grader that gives points. Any other one passes a submission by exiting with 0. */
  scoreIn?(outcome: Outcome): number | undefined;
}
