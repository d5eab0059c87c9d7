import { count } from "@goldleaf/base";
import {
  type BadEnding,
  type Cause,
  describeEnding,
  type Fault,
  type Frame,
  lineOf,
  type MissingFile,
  type NoInputs,
} from "#model";
import { describeMismatch } from "./describe-mismatch.ts";
import { describeTestCause } from "./describe-test.ts";
import { asHeading, ownWords, type Phrase, percent, say, whereIs } from "./phrase.ts";

/** The sentence for a check, a counterexample or a failed build. Empty if it has no cause. */
export const messageOf = ({ cause }: { cause?: Cause }): string =>
  cause ? describeCause(cause).text : "";

export const headingOf = ({ cause }: { cause?: Cause }): string =>
  cause ? asHeading(describeCause(cause)) : "";

function describeCause(cause: Cause): Phrase {
  switch (cause.kind) {
    case "ending": {
      const { ending, instrument, lastErrorLine } = cause;
      if (cause.isNamed) return say`crashed with ${lastErrorLine ?? ""}`;
      const how = ownWords(describeEnding(ending));
      return say`${how}${instrument ? ` under ${instrument}` : ""}${lastErrorLine ? `: ${lastErrorLine}` : ""}`;
    }
    case "mismatch":
      return describeMismatch(cause.output, cause.mismatch);
    case "no-file": {
      const instead = cause.lookAlike ? `, but ${cause.lookAlike} was` : "";
      return say`${cause.output} ${cause.found ? `is a ${cause.found}, not a file` : `was not written${instead}`}`;
    }
    case "no-matches":
      return say`the output holds nothing that this group looks for, in this case or in any other`;
    case "judged": {
      const { by, credit, said } = cause;
      if (said && credit === 0) return say`${said}`;
      const ruling = credit > 0 ? `gave ${percent(credit)} for` : "rejected";
      return say`the ${by} ${ruling} the output${said ? `: ${said}` : ""}`;
    }
    case "deadlock": {
      const waited = say`the judge was still waiting for the program after ${Number(cause.seconds.toFixed(2))} s`;
      if (cause.heldBack === undefined)
        return say`${waited}; end each reply with a newline, and flush it`;
      return say`${waited}. "${cause.heldBack}" came out only once the program's input was closed: flush the output before each read`;
    }
    case "fault":
      return describeFault(cause.fault);
    case "remark":
      return say`at no cost in points, ${cause.instrument} remarks: ${describeFault(cause.fault)}`;
    case "command": {
      if (cause.said) return say`${cause.said}`;
      const line = cause.line.trim();
      const subject = line.includes("\n") ? say`the check` : say`\`${line}\``;
      return say`${subject} ${howItFailed(cause.ending)}`;
    }
    case "findings": {
      const cost = cause.each > 0 ? `, at ${count(cause.each, "point")} each` : "";
      return say`the check has ${count(cause.count, "finding")}${cost}`;
    }
    case "coverage": {
      const { files, share, unused, moreUnused } = cause;
      const names = unused.map(placeOf).join(", ");
      const never = unused.length > 0 ? `never called: ${names}` : "every function was called";
      return say`${Math.floor(100 * share + 1e-9)}% of the lines in ${files.join(", ")} ran; ${never}${moreUnused ? ` and ${moreUnused} more` : ""}`;
    }
    case "no-coverage":
      return say`coverage could not be measured, because no line of the code was seen to run`;
    case "both":
      return say`${describeCause(cause.causes[0])}; ${describeCause(cause.causes[1])}`;
    case "test-failed":
    case "tests-unbuilt":
    case "test-stopped":
    case "not-loaded":
    case "missing-name":
    case "cell-failed":
    case "wrong-signature":
    case "reads-input":
    case "test-skipped":
    case "passes-decoy":
    case "test-unreported":
    case "unexplained":
      return describeTestCause(cause);
    case "details-withheld":
      return say`${cause.isLoading ? "your code failed as it was loaded" : "the test failed"}; the details are not shown, since they could give a hidden test away`;
    case "disputed":
      return say`the framework's own command passes this test, but it did not run in Goldleaf, so please grade it by hand${cause.cause ? ". What Goldleaf saw: " : ""}${cause.cause ? describeCause(cause.cause) : ""}`;
    case "rejects-correct": {
      const how =
        cause.ending.by === "status"
          ? "do not pass"
          : `do not finish: the run ${describeEnding(cause.ending)}`;
      return say`with correct code your tests ${cause.isBuilt ? how : "do not build"}, so they earn nothing for any bug`;
    }
    case "bug-missed":
      return say`your tests pass although the code has this bug`;
    case "build": {
      const failed = say`\`${cause.line}\` ${howItFailed(cause.ending)}`;
      if (cause.made) return say`${failed}, but it had made ${cause.made}, so that was graded`;
      if (!cause.isCompileError) return say`the program could not be built: ${failed}`;
      if (cause.said)
        return say`the code did not compile: ${cause.said.replace(/: (fatal )?error: /, ": ")}`;
      return say`the code did not compile: ${failed}${cause.at ? `, with its first error at ${lineOf(cause.at)}` : ""}`;
    }
    case "not-built":
      return say`\`${cause.line}\` did not make ${cause.program}`;
    case "empty-submission":
      return say`the submission holds no files`;
    case "bad-submission":
      return say`the submission cannot be graded: ${cause.reason}`;
    case "out-of-time":
      return say`not run, because earlier runs had used up the time for grading`;
    case "by-hand":
      return cause.isMarked ? say`marked by hand` : say`still to be marked by hand`;
    case "as-reported":
      return { text: cause.message, opensWithName: !/^[a-z]+[ :,]/.test(cause.message) };
    case "trouble":
      return say`${cause.reason}`;
    case "not-graded":
      return say`the grader could not run this, which is no failure of yours; your instructor can see why`;
    case "on-input":
      return say`on input ${cause.number} of ${cause.total}: ${describeCause(cause.cause)}`;
    case "differs":
      return say`differs from the solution on this input${cause.cause ? say`: ${describeCause(cause.cause)}` : ""}`;
    case "call-differs": {
      const { calls, last, did, should } = cause;
      return say`${last} ${did}${calls.includes("\n") ? " after the calls before it" : ""}, and the solution ${should}`;
    }
    case "calls-not-made":
      return say`no new call was tried, since those of the tests cannot be made of your code`;
    case "no-inputs":
      return ownWords(whyNoInputs[cause.why]);
    case "located": {
      // An error that has a name needs only its place.
      const isNamed = cause.cause.kind === "ending" && cause.cause.isNamed;
      const [frame] = cause.fault.frames;
      if (isNamed) return say`${describeCause(cause.cause)}${frame ? `, ${whereIs(frame)}` : ""}`;
      return say`${describeCause(cause.cause)}: ${describeFault(cause.fault)}`;
    }
  }
}

const whyNoInputs: Record<NoInputs, string> = {
  "no-shape": "no shape could be learned from the cases, so no input was made",
  "own-patterns": "the cases differ in their `only` patterns, so a new input could not be judged",
  "own-keys":
    "the cases differ in their `run` lines or in how they are compared, so a new input could not be judged",
  "part-goldens":
    "under `contains` and `pattern` a golden is not the solution's whole answer, so a new input has none; give this group a `compare` of its own",
  unclean:
    "the solution misuses memory on the cases themselves, so its answers to new inputs cannot be trusted; run it under valgrind",
  "no-calls": "no new call could be made from the tests, so nothing was checked",
  "other-framework":
    "only the calls of tests for pytest, unittest, doctest and junit can be varied, so nothing was checked",
  "all-dropped": "the validator or the solution refused every input that was made",
  "nothing-new": "the cases leave nothing to vary",
};

/** Its line tells a function from others of its name, which may well have been called. */
const placeOf = ({ function: name, file, line }: Frame) => `${name} (${file}:${line})`;

/** The exit status of a shell line tells a student nothing that its log does not. */
const howItFailed = (ending: BadEnding) =>
  ending.by === "status" ? "failed" : describeEnding(ending);

function describeFault({ what, frames: [frame] }: Fault): Phrase {
  const start = ownWords(what.charAt(0).toLowerCase() + what.slice(1));
  return frame ? say`${start} ${whereIs(frame)}` : start;
}

export const describeMissingFile = ({ name, lookAlike }: MissingFile): string =>
  `${name} is missing${lookAlike ? `; there is a ${lookAlike}, but letter case matters` : ""}`;
