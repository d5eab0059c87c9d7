// `interact: COMMAND`: the instructor's judge talks to the program. The judge runs outside the
// program's sandbox, and the grader passes on what each of them prints.

import { digest } from "@goldleaf/base";
import type { Dialogue, Job, Outcome, Peer, Talk } from "@goldleaf/sandbox";
import type { Partner } from "#build";
import { hasAccepted } from "#compare";
import type { InstructorCommands } from "#instructor";
import type { Case, Group } from "#model";
import { judgeJob } from "./judge-job.ts";
import { Transcript } from "./transcript.ts";

/** The judge has this long to give its verdict after the program's time is up. */
const judgeExtraSeconds = 5;

export function judgeAsPartner(
  command: string,
  testCase: Case,
  group: Group,
  instructor: InstructorCommands,
): Partner {
  const job = judgeJob(command, testCase, group, instructor);
  return {
    key: digest(job, instructor.fingerprint),
    converse({ limits }, start) {
      const wallSeconds = limits.wallSeconds + judgeExtraSeconds;
      return converse(start, { ...job, limits: { ...job.limits, wallSeconds } }, instructor);
    },
  };
}

async function converse(
  startProgram: (talk: Talk) => Promise<Outcome>,
  job: Job,
  instructor: InstructorCommands,
): Promise<Outcome> {
  const transcript = new Transcript();
  let endedFirst: Dialogue["endedFirst"] | undefined;
  let judging: Promise<Outcome> | undefined;
  let onJudgeStarted = (_: Peer) => {};
  const judge = new Promise<Peer>((resolve) => {
    onJudgeStarted = resolve;
  });

  const running = startProgram((program) => {
    judging = instructor.runAsPartner(job, (peer) => {
      onJudgeStarted(peer);
      return (bytes) => {
        if (endedFirst === undefined) transcript.add("judge", bytes);
        program.write(bytes);
      };
    });
    // Each side is told that the other has ended only after that is recorded, so `endedFirst` is
    // reliable.
    const onJudgeEnded = (reply?: Outcome) => {
      endedFirst ??= "judge";
      if (reply && hasAccepted(reply)) program.closeInput();
      else program.kill();
    };
    judging.then(onJudgeEnded, () => onJudgeEnded());
    return (bytes) => {
      transcript.add("program", bytes);
      void judge.then((peer) => peer.write(bytes));
    };
  });
  const outcome = await running.finally(() => {
    endedFirst ??= "program";
    void judge.then((peer) => peer.closeInput());
  });
  // Passing messages on takes time too, so a dialogue that was still active is not reported as a
  // deadlock.
  const starved = outcome.starved || transcript.wasActiveWithin(outcome.wallSeconds / 4);
  const reply = await (judging as Promise<Outcome>);

  const wasKilled = endedFirst === "judge" && !hasAccepted(reply);
  const ending = wasKilled ? { exitCode: 0, signal: null, limit: undefined } : { starved };
  const dialogue: Dialogue = {
    ...transcript.finish(),
    judge: { ...reply, stdout: Buffer.alloc(0) },
    judgeLimits: job.limits,
    endedFirst: endedFirst ?? "program",
  };
  return { ...outcome, ...ending, dialogue };
}
