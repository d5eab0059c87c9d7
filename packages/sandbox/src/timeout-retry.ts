import { GraderError } from "@goldleaf/base";
import type { Job, Lap, Outcome } from "./job.ts";

/** A program that other software keeps from the CPU gets this many times its wall-clock limit. */
const busyFactor = 10;

const wasStarved = ({ limit, starved }: Outcome) => limit === "wall" && starved === true;

/**
 * The wall clock also runs while other programs have the CPU, so a run that passes its wall-clock
 * limit is repeated with no other run going on. Use one of these for each submission.
 */
export class TimeoutRetry {
  /** Once a submission is known to hang, its later time-outs are not retried. */
  #hasHung = false;

  async run(job: Job, attempt: (job: Job, alone: boolean) => Promise<Outcome>): Promise<Outcome> {
    let outcome = await attempt(job, false);
    if (outcome.limit !== "wall" || (this.#hasHung && !outcome.starved)) return outcome;

    outcome = await attempt(job, true);
    if (wasStarved(outcome)) {
      const longer = <T extends Lap>(times: T) => ({
        ...times,
        wallSeconds: busyFactor * times.wallSeconds,
      });
      const lap = job.lap && longer(job.lap);
      outcome = await attempt({ ...job, limits: longer(job.limits), lap }, true);
    }
    if (wasStarved(outcome)) {
      throw new GraderError("the machine is too busy to time this run; grade again when it is not");
    }
    this.#hasHung ||= outcome.limit === "wall";
    return outcome;
  }
}
