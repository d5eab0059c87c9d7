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

export interface Bounds {
  /** What the build meets with room for noise. A ratio above it is a regression. */
  limit: number;
  /** What we aim for, which may be out of reach for now. */
  goal: number;
}

/** Prints a ratio beside its limit and its goal. Only a ratio past its limit makes the benchmark exit with 1. */
export function report(
  what: string,
  [ours, peer]: readonly [number, number],
  { limit, goal }: Bounds,
  unit = "s",
) {
  const ratio = ours / peer;
  const figures = `${Number(ours.toPrecision(3))} ${unit} / ${Number(peer.toPrecision(3))} ${unit}`;
  const isWithin = ratio <= limit;
  const verdict = `${isWithin ? "within" : "PAST"} the limit of ${limit}x (the goal is ${goal}x)`;
  console.log(`${what}: ${figures} = ${ratio.toPrecision(3)}x, ${verdict}`);
  if (!isWithin) process.exitCode = 1;
}
