import pMap, { pMapIterable } from "p-map";

/**
 * Maps `workers` items at a time. After an error it starts no more, and throws only once the others
 * have ended, so that no run outlives its workspace.
 */
export async function mapSettled<T, R>(
  items: T[],
  workers: number,
  task: (item: T, index: number) => Promise<R>,
): Promise<R[]> {
  const errors: unknown[] = [];
  const attempt = async (item: T, index: number) =>
    errors.length > 0 ? undefined : task(item, index).catch((error) => void errors.push(error));
  const results = await pMap(items, attempt, { concurrency: workers });
  if (errors.length > 0) throw errors[0];
  return results as R[];
}

/**
 * Like `mapSettled`, but yields each result as its task ends. If the reader stops early, it waits for
 * the tasks that have begun.
 */
export async function* streamSettled<T, R>(
  items: T[],
  workers: number,
  task: (item: T) => Promise<R>,
): AsyncGenerator<R> {
  const running = new Set<Promise<R>>();
  const start = (item: T) => {
    const work = task(item).finally(() => running.delete(work));
    running.add(work);
    return work;
  };
  try {
    // Buffering extra results keeps the workers busy while the reader handles one.
    const options = { concurrency: workers, backpressure: 2 * workers, preserveOrder: false };
    yield* pMapIterable(items, start, options) as AsyncIterable<R>;
  } finally {
    await Promise.allSettled(running);
  }
}
