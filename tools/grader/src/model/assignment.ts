import type { Files, LoadedFolder } from "@goldleaf/base";
import { filesOf } from "@goldleaf/base";
import type { Input } from "@goldleaf/inputs";
import type { LatePolicy } from "./marks.ts";

export interface Assignment {
  name: string;
  title: string;
  dir: string;
  language?: string;
  /** The keys of `submission` that come from the language. */
  chosen: ("files" | "build" | "run")[];
  /** The command that gives the right answers. Without it, `solution` gives them. */
  reference?: string;
  solution?: LoadedFolder;
  /** The folder that `solution` names, if that folder is still empty. */
  awaitedSolution?: string;
  /** The files that students begin with. */
  starter?: LoadedFolder;
  submission: SubmissionRules;
  args: string[];
  env: Record<string, string>;
  limits: GivenLimits;
  shrink: boolean;
  /** Set in the students' copy if the whole assignment has more checks. */
  partial?: boolean;
  /** The command that proposes smaller inputs, in place of Goldleaf's own search. */
  smaller?: string;
  explain?: string;
  /** The command that says whether an input is legal. */
  validator?: string;
  packages?: string[];
  image?: string;
  late?: LatePolicy;
  groups: Group[];
  /** Every folder that assignment.yaml names. */
  folders: string[];
}

export interface SubmissionRules {
  files: string[];
  ignore: string[];
  provide?: LoadedFolder;
  needs: string[];
  toolchain: string[];
  /** A shell line that builds the provided files, once for a class. */
  prebuild?: string;
  build?: string;
  run?: string;
  /** The file that `run` starts, if that is one of the submission's: `game` for `./game`. */
  program?: string;
}

/** The limits as assignment.yaml gives them. */
export interface GivenLimits {
  seconds: number;
  buildSeconds: number;
  memoryMiB: number;
  outputKiB: number;
  diskMiB: number;
  processes: number;
}

export interface Group {
  /** Where its checks come from. */
  source: CheckSource;
  /** How output is compared. */
  comparison: Comparison;
  /** The keys of the instruments that watch its runs, such as `memcheck`. */
  instruments: string[];
  /** The instruments do not count memory that is never freed as a fault. */
  allowsLeaks?: boolean;

  name: string;
  points: number;
  /** Its points add to the score, and not to the maximum. */
  bonus?: boolean;
  hidden: boolean;
  hint?: string;
  /** Maps a pattern to the weight of the checks whose names match it. */
  weights?: Record<string, number>;
  /** Its checks earn nothing unless all of them pass. */
  allOrNothing?: boolean;

  provide?: LoadedFolder;
  /** Only the limits that the group sets itself. */
  limits: Partial<GivenLimits>;
}

export interface CheckSource {
  /** The key that makes the group what it is, such as `generate`. */
  kind: string;
  /** The group's keys as they were written. Its kind reads its own from here. */
  keys: Record<string, unknown>;
  needs: Needs;
  /** The loaded folders that `needs.privateFolders` names. */
  folders: Record<string, LoadedFolder | undefined>;
  casesDir?: string;
  /** Empty unless the kind needs a folder of cases. */
  cases: StoredCase[];
  /** The folder of `needs.borrowedCases`, and its cases. */
  borrowed?: { dir: string; cases: StoredCase[] };
  /** The group of unit tests that `needs.borrowedCases` names instead. */
  borrowedTests?: string;
}

/**
 * What a group depends on. The loader, the cache and the exports work from this, so that none of
 * them has to know the kinds of group. Each record maps a key of assignment.yaml to its value.
 */
export interface Needs {
  /** It starts `submission.run` on inputs, and compares the output. */
  run?: boolean;
  /** It asks the reference for answers. */
  reference?: boolean;
  solution?: boolean;
  /** It makes builds of its own, so it can run where the submission does not build as it is. */
  buildsItself?: boolean;
  /** The name of the framework that runs its tests. */
  framework?: string;
  /** `memcheck` and `sanitize` apply to it, though it does not start `submission.run`. */
  isWatchable?: boolean;
  /** Folders that the group uses and that students never get, as assignment.yaml names them. */
  privateFolders?: Record<string, string>;
  /** A person gives its points, whether or not the submission builds. */
  byHand?: boolean;
  /** Its inputs are made from the seed. */
  seed?: boolean;
  /** A folder of cases, as it was written. */
  cases?: string;
  /**
   * Another group's folder of cases, as it was written. This group takes on that one's comparison,
   * limits, files and hiddenness.
   */
  borrowedCases?: string;
  /** Commands of the instructor's, which run unconfined. */
  commands?: Record<string, string>;
  /** Shell lines that run in the built submission. */
  shellLines?: Record<string, string>;
}

export interface Comparison {
  /** The name of one of the modes in `compare/modes.ts`. */
  mode: string;
  /** The instructor has written `compare` for this case, for this group or for all groups. */
  isModeWritten?: boolean;
  ignoreCase: boolean;
  only?: string;
  outputs?: string[];
  /** A number passes if it is within either of these of the golden's. */
  tolerance?: { absolute: number; relative: number };
  anyOrder?: boolean;
  last?: number;
  /** For the cases that name no exit status of their own. */
  exitCode?: "any";
  /** A command of the instructor's that judges the output. */
  checker?: string;
  /** A command of the instructor's that talks to the program, and judges it. */
  interact?: string;
}

export interface Case {
  name: string;
  input: Input;
  /** By output: `stdout`, `stderr`, or the name of a file that the program must leave behind. */
  expected: Files;
  /** The exit status that the case asks for. The default is the group's, or else 0. */
  exitCode?: number | "any";
  /** The program may reach `exitCode` through an uncaught exception. */
  mayThrow?: boolean;
  only?: string;
  /** Undefined if it is run and compared as the rest of its group. */
  own?: OwnKeys;
  /** `-0.0` counts as `0.0`. A calculation can give either by chance, and no task asks for one of them. */
  allowsMinusZero?: boolean;
  /** Where the case lies, unless it was generated or shrunk. */
  stored?: CaseFolder;
}

/** The keys of case.yaml that stand in for the group's, as that file writes them. */
export interface OwnKeys
  extends Partial<Omit<Comparison, "mode" | "isModeWritten" | "only" | "exitCode">> {
  /** A shell line in place of `submission.run`. */
  run?: string;
  compare?: string;
}

/** The group's comparison, with the case's own keys laid over it. */
export function comparisonFor({ own }: Pick<Case, "own">, ofGroup: Comparison): Comparison {
  if (own === undefined) return ofGroup;
  const { run: _, compare, ...keys } = own;
  const mode = compare === undefined ? {} : { mode: compare, isModeWritten: true };
  // A case that says how it is compared is not left to the group's own judge.
  const isJudgedAnew =
    compare !== undefined || keys.checker !== undefined || keys.interact !== undefined;
  return {
    ...ofGroup,
    ...(isJudgedAnew && { checker: undefined, interact: undefined }),
    ...mode,
    ...keys,
  };
}

/** The group as it is for this one case. */
export const groupFor = (testCase: Pick<Case, "own">, group: Group): Group =>
  testCase.own ? { ...group, comparison: comparisonFor(testCase, group.comparison) } : group;

/** The group's shell lines, and those of its cases. */
export const shellLinesOf = ({ source }: Group): string[] => [
  ...Object.values(source.needs.shellLines ?? {}),
  ...source.cases.flatMap(({ own }) => own?.run ?? []),
];

export interface CaseFolder {
  dir: string;
  /** The path within `dir` of the input for stdin, if case.yaml names one. */
  stdin?: string;
  /** The path within `dir` of each golden, also of one that case.yaml names but is missing. */
  goldens: Map<string, string>;
}

export interface StoredCase extends Case {
  stored: CaseFolder;
}

/** Whether the group tries inputs that are made from another group's cases, or calls from its tests. */
export const isVaried = ({ source }: Group): boolean =>
  source.borrowed !== undefined || source.borrowedTests !== undefined;

/** Whether the inputs of this `vary` group may be illegal, so that staff must review its findings first. */
export const needsReview = (group: Group, { validator }: Pick<Assignment, "validator">): boolean =>
  isVaried(group) &&
  group.source.keys.review !== false &&
  (validator === undefined || group.source.borrowedTests !== undefined);

/** The instructor's files that are laid over a submission for this group. */
export const providedFiles = ({ submission }: Assignment, { provide }: Group): Files =>
  new Map(
    [submission.provide, provide].flatMap((folder) => [...filesOf(folder?.tree ?? new Map())]),
  );
