// Runs the course's own grader on a submission, so that its result can be compared with the imported
// assignment's.
import { stripVTControlCharacters } from "node:util";
import { cut, type Tree } from "@goldleaf/base";
import { shellJob, shellLimits } from "#build";
import type { Grader } from "#grading";
import type { OwnGrader } from "#importing";
import { readMissing, searchable } from "#languages";
import { highestScore, type Result } from "#model";
import { twoDecimals } from "#score";

export interface Ruling {
  /** Its points, if it gives any. Otherwise `hasPassed` says how it ended. */
  score?: number;
  hasPassed: boolean;
  /**
   * What may have kept the grader from working here. It is believed only if the grader also fails the
   * solution.
   */
  obstacle?: string;
  lastLine: string;
}

const seconds = 120;
const offline =
  /Could not (resolve|transfer)|could not be resolved|UnknownHost|Temporary failure in name|ENOTFOUND|EAI_AGAIN|Network is unreachable|org\.gradle\.wrapper|failed to (get|download)|dial tcp/;

/** Undefined if there is no sandbox, since that command is then not run. */
export async function askReferee(
  own: OwnGrader,
  submitted: Tree,
  grader: Grader,
): Promise<Ruling | undefined> {
  const { assignment, sandbox } = grader;
  if (sandbox.isolation === "user" || sandbox.isolation === "none") return undefined;
  const program = grader
    .programOf(new Map())
    .withRecipe({ source: own.layOut(submitted), build: undefined });
  const limits = shellLimits({ ...assignment.limits, buildSeconds: seconds });
  const job = {
    ...shellJob(own.line, { ...limits, outputKiB: 16_384 }),
    log: false,
    changes: true,
  };
  const outcome = await program.run(job).finally(() => program.close());
  const output = searchable(Buffer.concat([outcome.stdout, outcome.stderr]));
  const [missing] = readMissing(output).filter(
    ({ name }) => ![...submitted.keys()].some((path) => path.includes(name)),
  );
  const score = own.scoreIn?.(outcome);
  return {
    score: score === undefined ? undefined : twoDecimals(score),
    hasPassed: own.scoreIn === undefined && outcome.exitCode === 0,
    obstacle: offline.test(output)
      ? "it needs the network"
      : missing
        ? `it needs ${missing.name}, which is not installed`
        : outcome.limit && `it passed the sandbox's ${outcome.limit} limit`,
    lastLine: cut(stripVTControlCharacters(output).trim().split("\n").at(-1) ?? "", 200),
  };
}

export function agrees({ score, hasPassed }: Ruling, result: Result): boolean {
  if (score !== undefined) return Math.abs(score - (result.score ?? Number.NaN)) < 0.015;
  return hasPassed === (!result.stopped && result.score === highestScore(result));
}
