// How the grader calls a checker, by the convention of the ICPC.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { parseArgs } from "node:util";
import { printable, readLimited, reasonOf, UsageError, UserError } from "@goldleaf/cli-io";

const [right, wrong] = [42, 43];
const maxMiB = 64;

export interface Judged {
  /** What the player typed. */
  answers: Buffer;
  golden: Buffer;
  output: Buffer;
}

/** `findMistake` returns the message for the student, or undefined if the output is right. */
export async function runChecker(
  args: string[],
  findMistake: (judged: Judged) => string | undefined | Promise<string | undefined>,
): Promise<void> {
  const { positionals } = parseArgs({ args, allowPositionals: true });
  const [answers, golden, feedbackDir, extra] = positionals;
  if (!answers || !golden || !feedbackDir || extra !== undefined) {
    throw new UsageError("a judge needs ANSWERS, GOLDEN and FEEDBACK_DIR");
  }
  const mistake = await findMistake({
    answers: readLimited(answers, maxMiB),
    golden: readLimited(golden, maxMiB),
    output: await buffer(process.stdin),
  });
  if (mistake !== undefined) leaveMessage(join(feedbackDir, "teammessage.txt"), mistake);
  process.exitCode = mistake === undefined ? right : wrong;
}

function leaveMessage(path: string, message: string): void {
  try {
    writeFileSync(path, `${printable(message)}\n`);
  } catch (error) {
    throw new UserError(`${path}: cannot write it: ${reasonOf(error)}`);
  }
}
