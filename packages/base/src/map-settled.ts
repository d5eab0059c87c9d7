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

/** The same as a stream, in the order that the tasks end. A reader that stops early waits for those that have begun. */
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
    // The spare places keep the workers busy while the reader deals with a result.
    const options = { concurrency: workers, backpressure: 2 * workers, preserveOrder: false };
    yield* pMapIterable(items, start, options) as AsyncIterable<R>;
  } finally {
    await Promise.allSettled(running);
  }
}
