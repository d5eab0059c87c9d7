import { cut, type Files, filesOf } from "@goldleaf/base";
import { type Job, type Outcome, withCpu } from "@goldleaf/sandbox";
import type { Program } from "#build";
import { actualOutput } from "#compare";
import { isCacheFolder } from "#languages";
import type { Case } from "#model";
import { badEnding, describeEnding, type Group } from "#model";

export interface AskOptions {
  /** A shorter time limit. */
  cpuSeconds?: number;
  env?: Record<string, string>;
  /** How the reference ends on a legal input, if not with 0 and nothing on stderr. */
  habits?: { exitCodes: (number | null)[]; usesStderr: boolean };
  /** Whether stderr counts as an output when the caller does not name the outputs. */
  keepsStderr?: boolean;
}

/** Runs the reference on an input, and brings back `outputs` and every file that it wrote. */
export async function askReference(
  reference: Program,
  { input, own }: Pick<Case, "input" | "own">,
  group: Group,
  outputs: string[] = [],
  { cpuSeconds, env }: AskOptions = {},
): Promise<{ outcome: Outcome; job: Job }> {
  const expected = new Map(outputs.map((name) => [name, Buffer.alloc(0)]));
  const plain = reference.jobFor({ input, own, expected }, group);
  const skipTimeoutRetry = cpuSeconds !== undefined;
  const limits = skipTimeoutRetry ? withCpu(plain.limits, cpuSeconds) : plain.limits;
  const job = { ...plain, limits, env, changes: true };
  return { outcome: await reference.run(job, { group, skipTimeoutRetry }), job };
}

export interface Refusal {
  refusal: string;
  /** The reference hung, or passed another limit. */
  isAtLimit?: boolean;
}

/** Lists stdout and the files that a run wrote, except Python's cache of compiled modules. */
export const outputsOf = ({ files }: Outcome): string[] => [
  "stdout",
  ...[...filesOf(files).keys()].filter((name) => !name.split("/").some(isCacheFolder)),
];

/**
 * Gets the reference's outputs for an input, or the reason why the input is not valid. `outputs` names
 * the ones that it must produce. By default they are stdout and every file that it writes.
 */
export async function answerTo(
  reference: Program,
  question: Pick<Case, "input" | "own">,
  group: Group,
  outputs?: string[],
  options: AskOptions = {},
): Promise<{ expected: Files } | Refusal> {
  const { outcome, job } = await askReference(reference, question, group, outputs, options);
  const { exitCodes = [], usesStderr = false } = options.habits ?? {};
  const ending = badEnding(
    outcome,
    job.limits,
    exitCodes.find((code) => code === outcome.exitCode) ?? 0,
  );
  if (ending || (outcome.stderr.length > 0 && !usesStderr)) {
    const said = cut(outcome.stderr.toString().trim(), 400);
    return {
      refusal: `${ending ? describeEnding(ending) : "wrote to stderr"}${said && `: ${said}`}`,
      isAtLimit: ending?.by === "limit",
    };
  }

  const expected: Files = new Map();
  for (const name of outputs ?? [
    ...outputsOf(outcome),
    ...(options.keepsStderr ? ["stderr"] : []),
  ]) {
    const bytes = actualOutput(outcome, name);
    if (bytes === undefined) return { refusal: `did not write ${name}` };
    expected.set(name, bytes);
  }
  return { expected };
}
