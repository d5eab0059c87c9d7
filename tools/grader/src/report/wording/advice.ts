// What a beginner can try next, for each kind of failure. It suggests, and never claims to know the bug.

import { adviceOnError, languages } from "#languages";
import type { BadEnding, Cause, Check, Fault, Mismatch, Result } from "#model";
import { onScanf } from "./scanf-advice.ts";

/** Empty where the message already says what to do, or the student can do nothing. */
export function adviceOf(
  { cause }: { cause?: Cause },
  { language }: Pick<Result, "language">,
): string {
  const advice = cause && adviceFor(cause, language);
  return advice ?? "";
}

/** The advice that fits the run which is shown for this check. */
export const adviceOnCheck = (check: Check, result: Result): string =>
  adviceOf(check.counterexample?.cause ? check.counterexample : check, result);

function adviceFor(cause: Cause, language: string | undefined): string | undefined {
  switch (cause.kind) {
    case "ending":
      return (cause.isNamed && onError(cause.lastErrorLine)) || onEnding(cause.ending, language);
    case "located":
      return onFault(cause.fault) ?? adviceFor(cause.cause, language);
    case "fault":
      return (
        onFault(cause.fault) ??
        "Start at the line that is named, and check each pointer and index that it uses."
      );
    case "on-input":
      return adviceFor(cause.cause, language);
    case "differs":
      return [
        !cause.isAllowed && madeUp("this input"),
        cause.cause && adviceFor(cause.cause, language),
      ]
        .filter(Boolean)
        .join(" ");
    case "mismatch":
      return onMismatch(cause.mismatch);
    case "no-file":
      return "Check the file's name letter by letter, and that your program opens it for writing and closes it.";
    case "build":
      return cause.isCompileError && !cause.made
        ? "Fix the first error and compile again, since the others often follow from it. The mistake can also be on the line before."
        : undefined;
    case "tests-unbuilt":
      return cause.isOwn
        ? "Fix this error and compile again. The mistake can also be on the line before."
        : "Compare your names, parameters and return types with those in the assignment.";
    case "test-failed":
      return cause.isError
        ? onError(cause.said)
        : "Do what the test does, and print your variables along the way, to see where they first differ from what you expect.";
    case "passes-decoy":
      return "Look for anything in your code that makes a comparison always succeed, such as an equality method that ignores the values, or that keeps a failure from reaching the test. If you find nothing, ask the course staff.";
    case "call-differs":
      return `${cause.isAllowed ? "" : `${madeUp("this call")} `}Paste these calls under your code, and print what happens at each step.`;
    case "reads-input":
      return onInput(cause);
    case "cell-failed":
      return "Restart the kernel and run all the cells from the top, as the tests do. Then fix the first cell that fails or does not end.";
    case "not-loaded":
      return onError(cause.said);
    case "test-stopped":
      return cause.ending && cause.ending.by !== "status"
        ? onEnding(cause.ending, language)
        : undefined;
    case "missing-name":
    case "wrong-signature":
      return "Compare its name and its parameters with those in the assignment, letter by letter.";
    case "empty-submission":
      return "See that your files are in the folder or the archive that was graded.";
    case "bad-submission":
      return "Open what you submitted, to see what is in it. Then submit it again, or ask the course staff.";
    default:
      return undefined;
  }
}

function onInput({
  at,
  isLoading,
  mayType,
  keepsScanner,
}: Extract<Cause, { kind: "reads-input" }>) {
  if (keepsScanner)
    return "Your code keeps a static `Scanner`. That goes on reading the first test's input, so it misses what a later test types. Make the `Scanner` in the method that uses it.";
  if (isLoading)
    return at?.file.endsWith(".java")
      ? undefined
      : 'Move the code that asks under `if __name__ == "__main__":`.';
  return mayType
    ? "Count your reads, and compare them with what the test types."
    : "See whether the assignment gives this value to your function as an argument.";
}

const madeUp = (what: string) =>
  `Goldleaf made ${what} up, so there is nothing to fix if the assignment does not allow it.`;

const onError = (line = "") =>
  adviceOnError(line) ?? "Start at the line that is named, and print the values that it uses.";

function onEnding(ending: BadEnding, language: string | undefined): string | undefined {
  if (ending.by === "unhandled-error")
    return "Catch this error, and end the program as the assignment asks.";
  if (ending.by === "signal") return signalAdvice[ending.signal];
  if (ending.by === "limit") return limitAdvice[ending.limit];
  const meaning =
    "The exit status is a number that a program gives back when it ends, and 0 means that all went well.";
  if (ending.wanted !== 0)
    return `${meaning} On this input the assignment asks for ${ending.wanted}.`;
  const how = languages.find(({ name }) => name === language)?.howToExit;
  return `${meaning} ${how ?? "Look for a place where your program exits with another number."}`;
}

const badAddress =
  "The program used memory that is not its own. Look for an index past the end of an array, a pointer that is null or not set, a missing `&` in `scanf`, or a function that keeps calling itself.";

const signalAdvice: Record<string, string> = {
  SIGSEGV: badAddress,
  SIGBUS: badAddress,
  SIGFPE: "Look for a `/` or a `%` whose right side can be 0.",
  SIGABRT:
    "Read what it printed on stderr first. A failed `assert` does this, and so can a write past the end of an array, or memory that is freed twice.",
  SIGILL: "Check that every path through each function ends in a `return`.",
  SIGTRAP: "Check that every path through each function ends in a `return`.",
};

const limitAdvice = {
  cpu: "Look for a loop whose condition never becomes false, or one that goes on reading after the input has ended. If the input is large, your method may just be too slow.",
  wall: "The program was waiting, and not computing. Look for a sleep, or a wait for something that never comes.",
  output:
    "Look for a loop that prints and never ends, such as one that goes on after the input has ended.",
  memory:
    "Look for a loop or a recursion that keeps adding to a list, or allocating, and never ends.",
  disk: "Look for a loop that writes to a file and never ends.",
};

const faultAdvice: [what: RegExp, advice: string][] = [
  [
    /^Leaked/,
    "The line shown is where the memory was allocated. Free it once you no longer need it, on every path through your program.",
  ],
  [
    /^Stack overflow/,
    "A function may be calling itself without end, so check its base case. A very large local array can also do this.",
  ],
  [
    /uninitialised/,
    "This line uses a value that was never set. It may come from a variable, from an item of an array, or from a read that failed.",
  ],
  [
    /^Invalid delete or free|^Mismatched/,
    "Free each block just once, and match `malloc` with `free`, `new` with `delete`, and `new[]` with `delete[]`.",
  ],
  [/overlap/, "`strcpy` and `memcpy` must not copy within one array. Use `memmove` for that."],
  [
    /^Undefined behaviour/,
    "This may seem to work on one computer and fail on another. Check the values that this line can get.",
  ],
  [
    /freed|no longer exists/,
    "A pointer is used after its memory has gone. Do what you need with it first, and free it last.",
  ],
  [
    /pointer is null/,
    "Find the pointer that this line uses, and see whether it can be null here, as in an empty list or tree.",
  ],
  [
    /just outside/,
    "An array of n items has the indexes 0 to n - 1, and a string needs one more place for its ending `\\0`.",
  ],
];

const onFault = (fault: Fault) =>
  onScanf(fault) ??
  faultAdvice.find(([pattern]) => pattern.test(`${fault.what} ${fault.detail?.what}`))?.[1];

function onMismatch(mismatch: Mismatch): string {
  const { how } = mismatch;
  if (how === "empty")
    return "Check that your program prints its answer, and that the line which prints it is reached.";
  if (/^(space-|newline-|indent|spacing|lacks-blank)/.test(how))
    return "Spaces and line ends count too. In the lines that differ, · stands for a space and → for a tab.";
  if (how === "letter-case")
    return "Capital and small letters count as different, so copy the wording exactly.";
  if (how === "too-long" || how === "line-extra")
    return "Print only what the assignment asks for. Look for a prompt, a debugging line, or a loop that runs once too often.";
  if (how === "stops" || how === "ends-before" || how === "line-missing")
    return "Look for a loop that ends too early, or a case in which nothing is printed.";
  if (mismatch.how === "number" && Math.abs(Number(mismatch.want) - Number(mismatch.got)) < 1)
    return "Look for a division of whole numbers, or rounding before the last step.";
  if (how === "not-text")
    return "Look for a variable that is printed before it has a value, or a string with no end.";
  return "Work this input through by hand. Then print your variables as the program runs, to find the first value that differs from yours.";
}
