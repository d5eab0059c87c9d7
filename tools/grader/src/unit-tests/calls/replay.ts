// Makes calls on one program, in that program's own sandbox.
import type { Script, Value } from "@goldleaf/inputs";
import { withCpu } from "@goldleaf/sandbox";
import * as z from "zod";
import type { Program } from "#build";
import { type BadEnding, statusOf } from "#model";
import { openSuite } from "../run/open-suite.ts";
import { endingOf } from "../run/run-suite.ts";
import type { TestSetup } from "../run/setup.ts";

const value: z.ZodType<Value> = z.lazy(() =>
  z.object({
    kind: z.enum(["int", "float", "text", "atom", "list", "set", "map", "opaque"]),
    type: z.string(),
    text: z.string().optional(),
    items: z.array(value).optional(),
  }),
);

const answer = z.object({
  value: value.optional(),
  /** The class of the exception that the call raised, followed by its base classes. */
  raised: z.array(z.string()).optional(),
  message: z.string().optional(),
  /** The arguments, if the call has changed them. */
  after: z.array(value).nullish(),
  seconds: z.number().optional(),
  /** The program has no such function, or it takes other arguments. */
  isUnknown: z.boolean().optional(),
});

/** `stopped` is set if the process ended during the call. */
export type Answer = z.output<typeof answer> & { stopped?: BadEnding };

/** After this many crashes and hangs, the rest of the scripts get no answers. */
const maxStops = 2;
/** The limits for one call within a batch. A call that fails is tried again alone, with the full limits. */
const batchLap = { cpuSeconds: 1, wallSeconds: 3 };

/**
 * Gets an answer for each call of each script, as far as possible. All the calls go to one process,
 * unless it ends early.
 */
export async function replay(
  program: Program,
  scripts: Script[],
  setup: TestSetup,
  env?: Record<string, string>,
): Promise<Answer[][]> {
  const { suite, jobFor, limits, runJob } = await openSuite(program, setup);
  const all: Answer[][] = [];
  for (let stops = 0; all.length < scripts.length && stops < maxStops && suite.replay; stops++) {
    const rest = scripts.slice(all.length);
    const job = jobFor(suite.replay(rest));
    const outcome = await runJob(
      {
        ...job,
        ...(rest.length > 1 && { lap: batchLap }),
        env,
        limits: withCpu(job.limits, 2 + 2 * limits.cpuSeconds),
      },
      { skipTimeoutRetry: rest.length > 1 },
    );
    const lines = Array.isArray(outcome.results)
      ? outcome.results.join("").split("\n").slice(0, -1)
      : [];
    let at = 0;
    for (const script of rest) {
      const answers = lines.slice(at, at + script.length).map(answerIn);
      at += script.length;
      const isWhole = answers.length === script.length;
      const ending = endingOf(outcome, limits);
      all.push(
        isWhole
          ? answers
          : [
              ...answers,
              statusOf(ending) === "output-limit" ? { isUnknown: true } : { stopped: ending },
            ],
      );
      if (!isWhole) break;
    }
  }
  return scripts.map((_, at) => all[at] ?? []);
}

function answerIn(line: string): Answer {
  try {
    return answer.parse(JSON.parse(line));
  } catch {
    return { isUnknown: true };
  }
}

/** Gathers the scripts that are asked for at the same moment into one call of `run`. */
export function batched(
  run: (scripts: Script[]) => Promise<Answer[][]>,
): (script: Script) => Promise<Answer[]> {
  let waiting: { scripts: Script[]; answers: Promise<Answer[][]> } | undefined;
  return async (script) => {
    const scripts: Script[] = [];
    waiting ??= {
      scripts,
      answers: new Promise(setImmediate).then(() => {
        waiting = undefined;
        return run(scripts);
      }),
    };
    const at = waiting.scripts.push(script) - 1;
    return (await waiting.answers)[at] as Answer[];
  };
}
