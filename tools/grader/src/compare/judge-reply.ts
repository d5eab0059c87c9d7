// Reads the verdict of a checker or an interactive judge, by the convention of the ICPC.

import { cut, decodeFile } from "@goldleaf/base";
import type { Limits, Outcome } from "@goldleaf/sandbox";
import { searchable } from "#languages";
import { badEnding, describeEnding, type Verdict } from "#model";
import { actualOutput } from "./outputs.ts";

const [accepted, rejected] = [42, 43];

/** This path is relative to the judge's working folder. */
export const feedbackFolder = ".goldleaf/feedback";
const messageFile = `${feedbackFolder}/teammessage.txt`;
const multiplierFile = `${feedbackFolder}/score_multiplier.txt`;
export const replyFiles = [messageFile, multiplierFile];

export const hasGivenVerdict = ({ exitCode, limit }: Outcome): boolean =>
  limit === undefined && (exitCode === accepted || exitCode === rejected);

export const hasAccepted = (reply: Outcome): boolean =>
  hasGivenVerdict(reply) && reply.exitCode === accepted;

export function judgeReply(reply: Outcome, limits: Limits, by: "checker" | "judge"): Verdict {
  const trouble = (what: string): Verdict => ({
    status: "error",
    cause: { kind: "trouble", reason: `the ${by} ${what}` },
  });
  const ending = hasGivenVerdict(reply) ? undefined : badEnding(reply, limits, accepted);
  if (ending) {
    const said = cut(searchable(reply.stderr).trim().split("\n").at(-1) ?? "", 200);
    const how = describeEnding(ending) + (ending.by === "status" ? ` or ${rejected}` : "");
    return trouble(`${how}${said && `: ${said}`}`);
  }

  const textOf = (file: string) => decodeFile(actualOutput(reply, file) ?? Buffer.alloc(0)).trim();
  const multiplier = reply.files.has(multiplierFile) ? textOf(multiplierFile) : "1";
  const credit = hasAccepted(reply) ? Number(multiplier || Number.NaN) : 0;
  if (!(credit >= 0 && credit <= 1)) {
    return trouble(
      `wrote "${cut(multiplier, 40)}" to score_multiplier.txt, not a number from 0 to 1`,
    );
  }
  if (credit === 1) return { status: "passed" };
  const said = cut(textOf(messageFile), 1000) || undefined;
  return { status: "wrong-output", credit, cause: { kind: "judged", by, credit, said } };
}
