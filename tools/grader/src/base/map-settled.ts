import pMap from "p-map";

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
