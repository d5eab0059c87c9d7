import { type Job, workFolder } from "@goldleaf/sandbox";
import { checkedOutput, feedbackFolder, replyFiles } from "#compare";
import type { InstructorCommands } from "#instructor";
import type { Case, Group } from "#model";

const [inputFile, answerFile] = [".goldleaf/input", ".goldleaf/answer"];

/** Makes the job that runs a checker or an interactive judge: `COMMAND INPUT ANSWER FEEDBACK_DIR/`. */
export function judgeJob(
  command: string,
  { input, expected }: Case,
  group: Group,
  instructor: InstructorCommands,
): Job {
  const paths = [inputFile, answerFile, `${feedbackFolder}/`].map(
    (path) => `${workFolder}/${path}`,
  );
  const words = instructor.words(command);
  const at = words.indexOf("{files}");
  const limits = instructor.limitsFor(group);
  const none = Buffer.alloc(0);
  return {
    argv: at === -1 ? [...words, ...paths] : words.toSpliced(at, 1, ...paths),
    files: new Map([
      ...input.files,
      [inputFile, input.stdin],
      [answerFile, expected.get(checkedOutput(group.comparison)) ?? none],
      [`${feedbackFolder}/.keep`, none],
    ]),
    outputs: replyFiles,
    limits: { ...limits, wallSeconds: limits.cpuSeconds + 2, outputKiB: 65_536 },
  };
}
