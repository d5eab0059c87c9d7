import { type Check, type GroupScore, hasFailed, highestScore, type Result } from "#model";
import { checksOf, strayHint } from "../what-to-show.ts";
import { messageOf } from "../wording/describe-cause.ts";
import { statusLabel } from "../wording/failure-text.ts";
import { formatGroupScore, unshownNote } from "../wording/scores.ts";
import { Failure } from "./failure.tsx";
import { Bar, safe, toneOf } from "./page.tsx";
import { Hint, Sentence } from "./text.tsx";
import type { Holders } from "./try-it.tsx";

interface PageFacts {
  /** The failures that have a card of their own. */
  headlines: Set<Check>;
  holders: Holders;
}

/** One line of a feedback page, which opens to the group's checks. */
export function GroupRow(props: { result: Result; group: GroupScore } & PageFacts) {
  const { result, group, headlines, holders } = props;
  const checks = checksOf(result, group);
  const passed = checks.filter(({ status }) => status === "passed");
  const others = checks.filter(({ status }) => status !== "passed");
  const isNote = highestScore(group) === 0;
  const tone = isNote || group.bonus ? (others.length > 0 ? "warn" : "good") : toneOf(group);
  // Unless a card below shows a failing run of this group, these lines are the explanation.
  const hasCard = others.some(
    (check) => headlines.has(check) && (check.evidence || others.length === 1),
  );
  const isOpen = others.length > 0 && !hasCard && checks[0]?.cause?.kind !== "by-hand";
  return (
    <div class="group">
      <details open={isOpen}>
        <summary>
          <strong>{safe(group.name)}</strong>
          <span class="muted">
            {[checks.length > 0 && tallyOf(checks), unshownNote(group)].filter(Boolean).join("; ")}
          </span>
          <Bar
            part={
              isNote
                ? passed.length / (checks.length || 1)
                : (group.score ?? 0) / highestScore(group)
            }
            tone={tone}
          />
          <span class={`points ${tone}`}>{isNote ? "no points" : formatGroupScore(group)}</span>
        </summary>
        {[...others, ...passed].map((check) => (
          <CheckLine key={check.name} check={check} headlines={headlines} holders={holders} />
        ))}
      </details>
      <Hint text={strayHint(result, group)} />
    </div>
  );
}

/** The check as it is shown when its line is opened. Undefined if its card shows just the same. */
export function unfolded(check: Check, headlines: Set<Check>): Check | undefined {
  if (headlines.has(check) && !check.counterexample?.shrunk) return undefined;
  if (check.evidence) return { ...check, counterexample: undefined, suspects: undefined };
  return hasFailed(check) && !headlines.has(check) && check.log ? check : undefined;
}

const isJudged = (check: Check) =>
  check.status === "passed" || (hasFailed(check) && check.status !== "error");

/** Such as "3 of 5 passed". It has no noun, since the checks may be cases, unit tests or bugs to catch. */
function tallyOf(checks: Check[]): string {
  const [first] = checks;
  if (first?.cause?.kind === "by-hand") return messageOf(first);
  const judged = checks.filter(isJudged);
  if (first && (checks.length === 1 || judged.length === 0))
    return statusLabel(first).replaceAll("-", " ");
  const passed = judged.filter(({ status }) => status === "passed").length;
  const rest = checks.length - judged.length;
  return `${passed} of ${judged.length} passed${rest > 0 ? `, ${rest} not graded` : ""}`;
}

function CheckLine({ check, headlines, holders }: { check: Check } & PageFacts) {
  const [tone, mark] =
    check.cause?.kind === "by-hand"
      ? ["muted", "·"]
      : !isJudged(check)
        ? ["warn", "–"]
        : hasFailed(check)
          ? ["bad", "✗"]
          : ["good", "✓"];
  const line = (
    <>
      <span class={tone}>{mark}</span> {safe(check.name)}{" "}
      <span class="muted">
        <Sentence text={messageOf(check)} />
      </span>
    </>
  );
  const inside = unfolded(check, headlines);
  return inside ? (
    <details class="check">
      <summary>{line}</summary>
      <Failure check={inside} holders={holders} />
    </details>
  ) : (
    <p class="check">{line}</p>
  );
}
