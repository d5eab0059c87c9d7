import { $, os } from "zx";

/** A bare environment: a variable such as NODE_EXTRA_CA_CERTS would slow both sides alike. */
export const env = {
  PATH: process.env.PATH ?? "",
  HOME: os.homedir(),
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => /^(GOLDLEAF|CONTAINERS?|DOCKER)_/.test(name)),
  ),
};

export const run = $({ env, quiet: true });

export async function seconds(task: () => unknown): Promise<number> {
  const start = performance.now();
  await task();
  return (performance.now() - start) / 1000;
}

export const median = (values: number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** The median times of two tasks that take turns, so that a noisy machine slows both. */
export async function race(rounds: number, ours: () => unknown, peer: () => unknown) {
  const times: [number[], number[]] = [[], []];
  for (let round = 0; round < rounds; round++) {
    times[0].push(await seconds(ours));
    times[1].push(await seconds(peer));
  }
  return [median(times[0]), median(times[1])] as const;
}

/** Prints a ratio beside its target. A miss makes the benchmark exit with 1. */
export function report(
  what: string,
  [ours, peer]: readonly [number, number],
  target: number,
  unit = "s",
) {
  const ratio = ours / peer;
  const figures = `${Number(ours.toPrecision(3))} ${unit} / ${Number(peer.toPrecision(3))} ${unit}`;
  const verdict = `${ratio <= target ? "within" : "MISSES"} ${target}x`;
  console.log(`${what}: ${figures} = ${ratio.toPrecision(3)}x, ${verdict}`);
  if (ratio > target) process.exitCode = 1;
}
