// Why a check ended as it did, as data. `report/wording/` turns it into a sentence. Stored
// classes hold causes, so every kind is also listed in `results/format/version-2-causes.ts`.
import type { Limit, Limits } from "@goldleaf/sandbox";

export type Status =
  | "passed"
  | "wrong-output"
  | "crashed"
  | "timed-out"
  | "output-limit"
  | "memory-limit"
  | "memory-error"
  | "leaked"
  | "build-failed"
  | "bad-submission"
  | "marked-down"
  | "unmarked"
  | "skipped"
  | "error";

export type Cause =
  /** With `isNamed`, `lastErrorLine` is the error that ended it, and not just what it printed last. */
  | {
      kind: "ending";
      ending: BadEnding;
      lastErrorLine?: string;
      isNamed?: boolean;
      instrument?: string;
    }
  | { kind: "mismatch"; output: string; mismatch: Mismatch }
  | { kind: "no-file"; output: string; found?: "link" | "folder"; lookAlike?: string }
  /** The `only` pattern matches nothing that the program printed in the whole group. */
  | { kind: "no-matches" }
  /** The instructor's checker or judge gave less than full credit. `said` is its message to the student. */
  | { kind: "judged"; by: "checker" | "judge"; credit: number; said?: string }
  /** Each side of a dialogue waited for the other. `heldBack` is output that had not been flushed. */
  | { kind: "deadlock"; seconds: number; heldBack?: string }
  | { kind: "fault"; fault: Fault }
  /** An instrument saw something that costs no points. */
  | { kind: "remark"; instrument: string; fault: Fault }
  | { kind: "command"; line: string; ending: BadEnding; said?: string }
  /** Under `deduct`: the lines that the command printed, and the points that each costs. */
  | { kind: "findings"; count: number; each: number }
  /** The `share` of these files' lines that a command ran, and the functions that it did not. */
  | { kind: "coverage"; files: string[]; share: number; unused: Frame[]; moreUnused: number }
  | { kind: "no-coverage" }
  | { kind: "both"; causes: [Cause, Cause] }
  /** `said` is the test's own message, or that of the `parent` test or suite whose failure fails it. */
  | {
      kind: "test-failed";
      credit: number;
      said?: string;
      /** Shown in place of `said`. A bug's id is made from `said`, so rewording this changes no id. */
      plainer?: string;
      at?: Frame;
      parent?: string;
      isError?: boolean;
    }
  /** `said` is the compiler's first error, which `isOwn` if it lies in the student's code. */
  | { kind: "tests-unbuilt"; said: string; isOwn?: boolean }
  /**
   * The process ended during the test. If there is no `ending`, the code called exit, unless `isWaiting`
   * says that the test waited for something that could never happen.
   */
  | {
      kind: "test-stopped";
      ending?: BadEnding;
      isWaiting?: boolean;
      at?: Frame;
      isLoading?: boolean;
      parent?: string;
    }
  /** An error came while the test's `file` was loaded. */
  | { kind: "not-loaded"; file: string; said?: string; at?: Frame }
  /**
   * The tests use a name that the student's code does not offer, though it may mention it.
   * `symbol` is set if the linker found no definition of it.
   */
  | {
      kind: "missing-name";
      name: string;
      lookAlike?: string;
      isMentioned?: boolean;
      symbol?: string;
    }
  /** A notebook's cell would have set `name`. `said` is its error, or how it ended if it `isStopped`. */
  | { kind: "cell-failed"; name: string; at: Frame; said: string; isStopped?: boolean }
  | { kind: "wrong-signature"; name: string; said: string }
  /**
   * The student's code read input and found none. `mayType` says that the tests have code that types
   * input, and `keepsScanner` that the student has a static Scanner.
   */
  | {
      kind: "reads-input";
      at?: Frame;
      isLoading: boolean;
      mayType?: boolean;
      keepsScanner?: boolean;
    }
  | { kind: "test-skipped" }
  /** The test passed, and so did its decoy, which expects another answer. */
  | { kind: "passes-decoy" }
  /** The test ran beside hidden ones, so nothing that the program said is kept. */
  | { kind: "details-withheld"; isLoading: boolean }
  /** `problem` is why the results could not be read, and `said` a failure reported in its place. */
  | {
      kind: "test-unreported";
      ending?: BadEnding;
      problem?: string;
      said?: string;
      exitCode?: number | null;
    }
  /** Every test passed, and yet the line that runs them ended badly. */
  | { kind: "unexplained"; ending: BadEnding }
  /** The plain command passes the test, but it did not run under Goldleaf's driver. `cause` says why. */
  | { kind: "disputed"; status: Status; cause?: Cause }
  /** The student's own tests fail, or do not build, with the correct code. */
  | { kind: "rejects-correct"; isBuilt: boolean; ending: BadEnding }
  | { kind: "bug-missed" }
  /** With `made`, the build failed only after it had made that program. `at` is its first error. */
  | {
      kind: "build";
      line: string;
      ending: BadEnding;
      made?: string;
      isCompileError?: boolean;
      /** The compiler's first error. */
      said?: string;
      at?: Frame;
    }
  | { kind: "not-built"; line: string; program: string }
  | { kind: "empty-submission" }
  | { kind: "bad-submission"; reason: string }
  | { kind: "out-of-time" }
  /** A person gives these points, and has done so if `isMarked`. */
  | { kind: "by-hand"; isMarked?: boolean }
  /** The sentence that an earlier run wrote, for a result that `--add` keeps. */
  | { kind: "as-reported"; message: string }
  /** The machine, the assignment or the grader is at fault. */
  | { kind: "trouble"; reason: string }
  /** What a student is told in place of `trouble`. */
  | { kind: "not-graded" }
  | { kind: "on-input"; number: number; total: number; cause: Cause }
  /** The program differs from the solution on a varied input that no validator has accepted. */
  | { kind: "differs"; cause?: Cause; isAllowed?: boolean }
  /**
   * `calls` is source code, and `last` is the call in it that went wrong. `did` describes the student's
   * result, as in "returned 1", and `should` describes the solution's, as in "returns 2".
   */
  | {
      kind: "call-differs";
      calls: string;
      last: string;
      did: string;
      should: string;
      expected: string;
      actual: string;
      /** Staff have said that the assignment allows these calls. */
      isAllowed?: boolean;
    }
  | { kind: "calls-not-made" }
  | { kind: "no-inputs"; why: NoInputs }
  | { kind: "located"; cause: Cause; fault: Fault };

/** Why a `vary` group has no input to try. */
export type NoInputs =
  | "no-shape"
  | "own-patterns"
  | "own-keys"
  | "part-goldens"
  | "all-dropped"
  | "nothing-new"
  | "unclean"
  | "no-calls"
  | "other-framework";

/** The first difference between two outputs. `line` is a line of the actual one. */
export type Mismatch =
  | { how: "empty" }
  | { how: "no-number"; want: string }
  /** `nearly` is set if the output has the text, but with other letter case or spacing. */
  | { how: "lacks-text"; want: string; nearly?: "letter-case" | "spacing" }
  | { how: "lacks-pattern"; pattern: string }
  /** For a golden that is not text. `want` and `got` are the bytes at `offset`, where there are any. */
  | { how: "bytes"; offset: number; wantSize: number; gotSize: number; want?: number; got?: number }
  | { how: "stops"; after: number; of: number }
  /** `line` is the golden's. */
  | { how: "ends-before"; want: string; line: number }
  | { how: "lacks-blank-lines"; count: number }
  /** The output has only `got` pieces, such as numbers or words, but `want` of them are compared. */
  | { how: "too-few"; noun: string; got: number; want: number }
  | { how: "word" | "match" | "value"; line: number; want?: string; got: string }
  | { how: "number"; line: number; want: string; got: string; off: number; allowed: number }
  /** Under `anyOrder`: the output has `text` fewer or more `times` than the golden. */
  | {
      how: "lacks" | "surplus";
      noun: string;
      text: string;
      times: number;
      wanted: number;
      line?: number;
    }
  | { how: "lacks-match"; want: string; afterLine?: number; isInOutput?: boolean }
  | {
      how: LineMismatch;
      line: number;
      want: string;
      got: string;
      lookAlike?: LookAlike;
      /** If only white space differs on `line`, this is the first line on which the text itself differs. */
      worseLine?: number;
    };

/** The first character that differs, as code points, where one of the two is not ASCII. */
export interface LookAlike {
  column: number;
  want: number;
  got: number;
}

export type LineMismatch =
  | "not-text"
  | "escape-codes"
  | "too-long"
  | "letter-case"
  | "newline-missing"
  | "newline-extra"
  | "crlf"
  | "golden-crlf"
  | "space-extra"
  | "space-missing"
  | "indent"
  | "spacing"
  | "order"
  | "line-missing"
  | "line-extra"
  | "different";

/** What an instrument saw. */
export interface Fault {
  what: string;
  /** In the student's own code, innermost first. */
  frames: Frame[];
  /** More about the memory concerned, such as where it was freed. */
  detail?: { what: string; frames: Frame[] };
}

export interface Frame {
  file: string;
  /** In a notebook, the cell that holds `line`. Cells of every kind are numbered, starting from 1. */
  cell?: number;
  line: number;
  function?: string;
  /** That line of the source. */
  code?: string;
}

/** How a run ended, when it did not end as it should. */
export type BadEnding =
  | { by: "limit"; limit: Limit; limits: Limits }
  | { by: "signal"; signal: string }
  | { by: "status"; exitCode: number | null; wanted: number }
  /** The status is right, but only because an error that nothing handled gives the same one. */
  | { by: "unhandled-error" };

/** Whether the program failed on an input or a call that a `vary` group made. */
export const isVariedCause = (cause: Cause | undefined): boolean =>
  cause?.kind === "differs" || cause?.kind === "call-differs";
