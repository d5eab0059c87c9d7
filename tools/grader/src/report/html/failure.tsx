import type { Check, Evidence, Repeat } from "#model";
import { showsOutput, wasCutShort } from "../what-to-show.ts";
import {
  costsNothing,
  describeShrinking,
  dialogueLines,
  faultLines,
  isWrongExit,
  noteOnCommand,
  rowText,
  suspectLines,
} from "../wording/failure-text.ts";
import { foldOutput } from "../wording/fold-output.ts";
import { soughtTitle } from "../wording/input-text.ts";
import { Diff } from "./diff.tsx";
import { Inputs } from "./inputs.tsx";
import { Advice, Block } from "./text.tsx";
import { type Holders, TryIt } from "./try-it.tsx";

/** The run that `Failure` shows for this check. */
export const repeatOf = (check: Check): Repeat => check.counterexample ?? check.evidence ?? check;

/** The input, what went wrong, and how to repeat it. */
export function Failure({
  check,
  holders,
  advice,
}: {
  check: Check;
  holders: Holders;
  advice?: string;
}) {
  const evidence = check.counterexample ?? check.evidence;
  return (
    <>
      {costsNothing(check) && <p class="muted">{costsNothing(check)}</p>}
      {evidence ? (
        <Run check={check} evidence={evidence} />
      ) : (
        <Block
          title={
            check.cause?.kind === "command"
              ? "It printed"
              : check.cause?.kind === "call-differs"
                ? "The calls"
                : "Details"
          }
          text={foldOutput(check.log ?? "")}
          wraps={check.status === "build-failed"}
        />
      )}
      <Advice text={advice} />
      <TryIt repeat={repeatOf(check)} holders={holders} note={noteOnCommand(check)} />
    </>
  );
}

interface RunProps {
  check: Check;
  evidence: Evidence;
}

function Run({ check, evidence }: RunProps) {
  const { counterexample } = check;
  const dialogue = dialogueLines(evidence.dialogue ?? []).map(
    ([who, line]) => `${who.padStart(5)} │ ${line}`,
  );
  return (
    <>
      {counterexample?.shrunk && <p class="muted">{describeShrinking(counterexample)}.</p>}
      <div class="beside">
        <div>
          <Inputs input={evidence} />
          <Block title="Where" text={evidence.fault && faultLines(evidence.fault).join("\n")} />
          <Outputs check={check} evidence={evidence} />
          <Block title="The dialogue" text={dialogue.join("\n")} />
          <Block title="On stderr" text={foldOutput(evidence.stderr)} />
        </div>
        <Block title="What should happen" text={counterexample?.explanation} />
      </div>
      {suspectLines(check).map(({ source, why }, rank) => (
        <div key={source}>
          <Block title={rank === 0 ? "Where to look" : "Or here"} text={source} />
          <p>{why}</p>
        </div>
      ))}
    </>
  );
}

/** The expected output and the actual one. */
function Outputs({ check, evidence }: RunProps) {
  const { output, expected, diff, isPartlyCompared } = evidence;
  const actual = foldOutput(evidence.actual);
  const name = output === "stdout" ? "output" : output;
  if (evidence.isMissing)
    return <Block title={`${name} should hold`} text={expected} ifEmpty="(an empty file)" />;
  if (wasCutShort(check) && showsOutput(check, evidence))
    return (
      <div class="inputs outputs">
        <Block
          title={evidence.sought ? soughtTitle(evidence) : "Expected output"}
          text={expected}
        />
        {/* A crash loses unflushed output, so an empty output is not shown as "(nothing)". */}
        <Block
          title={isWrongExit(check.cause) ? "Your output" : "Printed before it stopped"}
          text={actual}
        />
      </div>
    );

  const yours = (
    <Block
      title={`Your ${isPartlyCompared ? "whole " : ""}${name}`}
      text={actual}
      ifEmpty="(nothing)"
    />
  );
  if (evidence.sought && check.status === "wrong-output" && !diff)
    return (
      <>
        {yours}
        <Block title={soughtTitle(evidence)} text={expected} />
      </>
    );
  if (diff === undefined) return showsOutput(check, evidence) ? yours : null;
  // A diff with nothing on the student's side would suggest that they printed nothing.
  const hasYours = diff.some(({ kind }) => kind === "same" || kind === "extra");
  const title = `Expected ${isPartlyCompared ? "parts" : name}`;
  const lines = diff.map((row) => (row.kind === "gap" ? "⋮\n" : `${rowText(row)}\n`));
  return (
    <>
      {isPartlyCompared && (
        <p class="muted aside">
          Only some parts of the {output === "stdout" ? "output" : "file"} are compared. Those come
          first, and then the whole.
        </p>
      )}
      {hasYours ? (
        <Diff title={title} rows={diff} />
      ) : (
        <Block title={title} text={lines.join("")} ifEmpty="(nothing)" />
      )}
      {(isPartlyCompared || !hasYours) && yours}
    </>
  );
}
