// The causes that class.jsonl holds in version 2. A new kind of cause is listed here too.
// `version-2.ts` says what else may change.

export type Cause = OfProgram | OfUnitTest | OfSubmission | OfVarying;

export type Status =
  | ("passed" | "wrong-output" | "crashed" | "timed-out" | "output-limit" | "memory-limit")
  | ("memory-error" | "leaked" | "build-failed" | "bad-submission" | "marked-down")
  | ("unmarked" | "skipped" | "error");

type OfProgram =
  | (Ended<"ending"> & { lastErrorLine?: string; isNamed?: boolean; instrument?: string })
  | { kind: "mismatch"; output: string; mismatch: Mismatch }
  | { kind: "no-file"; output: string; found?: "link" | "folder"; lookAlike?: string }
  | { kind: "no-matches" | "no-coverage" | "bug-missed" }
  | { kind: "judged"; by: "checker" | "judge"; credit: number; said?: string }
  | { kind: "deadlock"; seconds: number; heldBack?: string }
  | { kind: "fault"; fault: Fault }
  | { kind: "remark"; instrument: string; fault: Fault }
  | { kind: "located"; cause: Cause; fault: Fault }
  | (Ended<"command"> & { line: string; said?: string })
  | { kind: "findings"; count: number; each: number }
  | { kind: "coverage"; files: string[]; share: number; unused: Frame[]; moreUnused: number }
  | (Ended<"rejects-correct"> & { isBuilt: boolean })
  | { kind: "both"; causes: [Cause, Cause] };

type OfUnitTest =
  | (InTest<"test-failed"> & { credit: number; said?: string; plainer?: string; isError?: boolean })
  | (InTest<"test-stopped"> & { ending?: Ending; isWaiting?: boolean; isLoading?: boolean })
  | { kind: "tests-unbuilt"; said: string; isOwn?: boolean }
  | { kind: "not-loaded"; file: string; said?: string; at?: Frame }
  | {
      kind: "missing-name";
      name: string;
      lookAlike?: string;
      isMentioned?: boolean;
      symbol?: string;
    }
  | { kind: "cell-failed"; name: string; at: Frame; said: string; isStopped?: boolean }
  | { kind: "wrong-signature"; name: string; said: string }
  | {
      kind: "reads-input";
      at?: Frame;
      isLoading: boolean;
      mayType?: boolean;
      keepsScanner?: boolean;
    }
  | { kind: "test-skipped" | "passes-decoy" }
  | { kind: "details-withheld"; isLoading: boolean }
  | { kind: "test-unreported"; ending?: Ending; problem?: string; said?: string; exitCode?: Exit }
  | { kind: "disputed"; status: Status; cause?: Cause }
  | Ended<"unexplained">;

type OfSubmission =
  | (Ended<"build"> & {
      line: string;
      made?: string;
      isCompileError?: boolean;
      said?: string;
      at?: Frame;
    })
  | { kind: "not-built"; line: string; program: string }
  | { kind: "empty-submission" | "out-of-time" | "not-graded" }
  | { kind: "bad-submission" | "trouble"; reason: string }
  | { kind: "by-hand"; isMarked?: boolean }
  | { kind: "as-reported"; message: string };

type OfVarying =
  | { kind: "on-input"; number: number; total: number; cause: Cause }
  | { kind: "differs"; cause?: Cause; isAllowed?: boolean }
  | ({ kind: "call-differs"; isAllowed?: boolean } & Texts<
      "calls" | "last" | "did" | "should" | "expected" | "actual"
    >)
  | { kind: "calls-not-made" }
  | { kind: "no-inputs"; why: NoInputs };

type Ended<Kind> = { kind: Kind; ending: Ending };
type InTest<Kind> = { kind: Kind; at?: Frame; parent?: string };
type Texts<Name extends string> = Record<Name, string>;
type Numbers<Name extends string> = Record<Name, number>;
type Exit = number | null;

type NoInputs =
  | ("no-shape" | "own-patterns" | "own-keys" | "part-goldens" | "all-dropped" | "nothing-new")
  | ("unclean" | "no-calls" | "other-framework");

type Mismatch =
  | { how: "empty" }
  | { how: "no-number"; want: string }
  | { how: "lacks-text"; want: string; nearly?: "letter-case" | "spacing" }
  | { how: "lacks-pattern"; pattern: string }
  | ({ how: "bytes"; want?: number; got?: number } & Numbers<"offset" | "wantSize" | "gotSize">)
  | { how: "stops"; after: number; of: number }
  | { how: "ends-before"; want: string; line: number }
  | { how: "lacks-blank-lines"; count: number }
  | { how: "too-few"; noun: string; got: number; want: number }
  | { how: "word" | "match" | "value"; line: number; want?: string; got: string }
  | (OnLine & { how: "number"; off: number; allowed: number })
  | ({ how: "lacks" | "surplus"; line?: number } & Texts<"noun" | "text"> &
      Numbers<"times" | "wanted">)
  | { how: "lacks-match"; want: string; afterLine?: number; isInOutput?: boolean }
  | (OnLine & { how: InLine; lookAlike?: Numbers<"column" | "want" | "got">; worseLine?: number });

type OnLine = { line: number; want: string; got: string };

type InLine =
  | ("not-text" | "escape-codes" | "too-long" | "letter-case" | "crlf" | "golden-crlf")
  | ("newline-missing" | "newline-extra" | "space-extra" | "space-missing" | "indent" | "spacing")
  | ("order" | "line-missing" | "line-extra" | "different");

export type Frame = { file: string; cell?: number; line: number; function?: string; code?: string };
export type Fault = { what: string; frames: Frame[]; detail?: { what: string; frames: Frame[] } };

type Ending =
  | { by: "limit"; limit: "cpu" | "wall" | "memory" | "output" | "disk"; limits: Limits }
  | { by: "signal"; signal: string }
  | { by: "status"; exitCode: Exit; wanted: number }
  | { by: "unhandled-error" };

type Limits = Numbers<
  "cpuSeconds" | "wallSeconds" | "memoryMiB" | "outputKiB" | "diskMiB" | "processes"
>;
