import { cut, decodeOutput } from "@goldleaf/base";
import type { Dialogue, Limits, Outcome } from "@goldleaf/sandbox";
import type { Case, Comparison, Verdict } from "#model";
import { judgeEnding } from "./judge-ending.ts";
import { hasAccepted, judgeReply } from "./judge-reply.ts";

/** The side that went wrong first decides the verdict, since the other side's ending follows from that. */
export function judgeDialogue(
  outcome: Outcome,
  testCase: Case,
  comparison: Comparison,
  limits: Limits,
): Verdict {
  const { judge, judgeLimits, endedFirst } = outcome.dialogue as Dialogue;
  const reply = judgeReply(judge, judgeLimits, "judge");
  if (endedFirst === "judge" && !hasAccepted(judge)) return reply;
  if (outcome.limit !== "wall" || endedFirst === "judge") {
    return judgeEnding(outcome, testCase, comparison, limits) ?? reply;
  }

  // The program ran out of time while waiting. A judge that was waiting too ends when its input does.
  if (judge.limit !== undefined) return reply;
  if (judge.cpuSeconds > limits.wallSeconds / 2) {
    const reason = "the judge used most of the program's time; raise limits.seconds";
    return { status: "error", cause: { kind: "trouble", reason } };
  }
  const [line] = decodeOutput(outcome.heldBack ?? Buffer.alloc(0))
    .trim()
    .split("\n");
  const heldBack = line ? cut(line, 60) : undefined;
  return {
    status: "timed-out",
    cause: { kind: "deadlock", seconds: limits.wallSeconds, heldBack },
  };
}
