import type { Progress } from "#workflows";
import { makeWayWith } from "./output.ts";

export interface ProgressLine extends Progress {
  /** Clears the progress line, so that other output can be printed. */
  clear(): void;
}

/** Shows a line of progress on a terminal while `work` grades `total` submissions. */
export async function whileWorking<T>(
  total: number,
  work: (progress: ProgressLine) => Promise<T>,
): Promise<T> {
  if (!process.stderr.isTTY) return work({ advance() {}, clear() {} });
  const { createLogUpdate } = await import("log-update");
  const show = createLogUpdate(process.stderr, { showCursor: true });
  const started = Date.now();
  let done = 0;
  const timer = setInterval(
    () => show(progressLine(done, total, (Date.now() - started) / 1000)),
    250,
  );
  makeWayWith(show.clear);
  try {
    return await work({ advance: () => void done++, clear: show.clear });
  } finally {
    makeWayWith(undefined);
    clearInterval(timer);
    show.clear();
    show.done();
  }
}

const barWidth = 24;

function progressLine(done: number, total: number, seconds: number): string {
  if (total === 1) return `Grading… ${duration(seconds)}`;
  const bar = "█".repeat(Math.floor((barWidth * done) / total)).padEnd(barWidth, "░");
  const left = done === 0 ? "" : `, about ${duration((seconds / done) * (total - done))} left`;
  return `${bar} ${done} of ${total} graded${left}`;
}

const duration = (seconds: number) =>
  seconds < 90 ? `${Math.ceil(seconds)} s` : `${Math.round(seconds / 60)} min`;
