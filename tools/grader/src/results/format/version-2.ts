// What class.jsonl holds in version 2. These types describe files that users have, so they import
// nothing from the model. `read-class.ts` makes the type check fail if the model differs from them.
//
// You may add an optional member, or a new choice to a union, both here and in the model. To rename,
// remove or retype a member, leave this description as it is, and add a version with a migration.

import type { Cause, Fault, Frame, Status } from "./version-2-causes.ts";

type Files = Map<string, Buffer>;

export interface ClassVersion2 {
  scheme: {
    name: string;
    title: string;
    late?: { due: string; zone?: string; percentPerDay: number; graceMinutes: number };
    groups: (Named & { points: number; bonus?: boolean; isManual: boolean; isGraded: boolean })[];
  };
  seed: string;
  isolation: "bubblewrap" | "container" | "user" | "none";
  warnings?: string[];
  checkDigests: Map<string, string>;
  results: Result[];
  bugs?: { id: string; submissions: string[]; failure: Failure; status: Status; cause?: Cause }[];
  suggested?: Suggested[];
  questions?: Question[];
  doubts?: { failure: Varied; differing: number; passing: number }[];
  caseInputs?: { group: string; name: string; input: Input }[];
  similar?: { submissions: [string, string]; similarity: number }[];
  fixedFiles: Files;
  starter?: Files;
}

type Named = { name: string; hidden: boolean };
type Score = { score: number | null; maxScore: number; bonus?: number };
type Repeat = { command?: string; downloads?: { name: string; bytes: Buffer }[] };
type StoredFile = { path: string; id: string; executable?: boolean };
type Input = { args: string[]; files: Files; stdin: Buffer };

type Failure = Varied | { kind: "test"; group: string; name: string };

type Varied =
  | { kind: "input"; testCase: Case }
  | { kind: "calls"; source: string; expected: string; test: { path: string; code: string } };

interface Suggested {
  failure: Varied;
  hidden: boolean;
  isValidated: boolean;
  usualArgs: string[];
  catches: string[];
}

type News = { kind: string; text: string; distance: number };

interface Question extends Suggested {
  why: string;
  group?: string;
  news?: News[];
  keepsToRules?: boolean;
  groupNumber?: number;
  script?: string;
  answers?: { solution: string; students: { text: string; submissions: string[] }[] };
}

interface Case {
  name: string;
  input: Input;
  expected: Files;
  exitCode?: number | "any";
  mayThrow?: boolean;
  only?: string;
  allowsMinusZero?: boolean;
  stored?: { dir: string; stdin?: string; goldens: Map<string, string> };
  own?: {
    run?: string;
    compare?: string;
    ignoreCase?: boolean;
    outputs?: string[];
    tolerance?: { absolute: number; relative: number };
    anyOrder?: boolean;
    last?: number;
    checker?: string;
    interact?: string;
  };
}

interface Result extends Score {
  assignment: string;
  title: string;
  submission: string;
  language?: string;
  handIn?: string;
  files?: StoredFile[];
  givenFiles?: StoredFile[];
  checkDigests?: Map<string, string>;
  isAdded?: boolean;
  replaced?: string[];
  replacedAt?: string;
  heldNotes?: { question: string; check: Check }[];
  caseEvidence?: {
    given: number;
    held: { values: string; at: Frame; isCompared: boolean }[];
    tried: { key: string; news: News[]; differs: boolean }[];
  };

  source?: string;
  people?: { name?: string; id?: string; email?: string }[];
  late?: boolean;
  submittedAt?: string;
  isCommitTime?: boolean;
  otherTimes?: { at: string; why: string }[];
  extendedTo?: string;
  isDraft?: boolean;
  nextCommitAt?: string;
  feedbackPath?: string;

  visible: Score;
  automatic?: Score;
  adjustments?: Adjustment[];
  comment?: string;
  excused?: boolean;
  isPartial?: boolean;
  isExact?: boolean;
  nothingToGrade?: boolean;
  neverRan?: boolean;
  notes: Note[];
  missingFiles: { name: string; lookAlike?: string; isBlamed: boolean }[];
  build?: Repeat & { cause: Cause; log: string; graded: boolean; source?: Frame };
  stopped?: { status: Status; cause: Cause };
  groups: Group[];
  checks: Check[];
}

interface Adjustment {
  kind: "late" | "adjust" | "override";
  points: number;
  asked: number;
  late?: { days: number; percentPerDay: number; by: "time" | "commit" | "staff" };
}

interface Note {
  text: string;
  needsAttention?: boolean;
  root?: { path: string; isPacked: boolean };
  explains?: string;
}

interface Group extends Named, Score {
  hint?: string;
  visible: Score;
  unshown?: number;
  rubric?: { from: number; items: { text: string; points: number }[] };
}

interface Check extends Named, Score, Repeat {
  group: string;
  visibility?: "hidden" | "after_due_date" | "after_published";
  counts: boolean;
  status: Status;
  cause?: Cause;
  lacksDecoy?: boolean;
  isSilent?: boolean;
  seconds?: number;
  log?: string;
  evidence?: Evidence;
  counterexample?: Evidence & { cause?: Cause; shrunk?: Shrunk; explanation?: string };
  suspects?: (Frame & { isBranch: boolean; failing: Tally; passing: Tally })[];
}

type Shrunk = { from: number; to: number; stoppedEarly: boolean; simplified?: true };
type Tally = { ran: number; of: number };

interface Evidence extends Repeat {
  args: string[];
  files: Record<string, string>;
  stdin: string;
  run?: string;
  sought?: string;
  output: string;
  expected: string;
  actual: string;
  stderr: string;
  diff?: DiffRow[];
  fault?: Fault;
  dialogue?: { by: "program" | "judge" | "gap"; text: string }[];
  golden?: string;
  isPartlyCompared?: boolean;
  isMissing?: boolean;
  isSmallest?: boolean;
}

interface DiffRow {
  kind: "same" | "missing" | "extra" | "gap";
  text: string;
  expectedLine?: number;
  actualLine?: number;
  noNewline?: true;
}
