import type { Case, Input } from "../assignment/model.ts";
import { cut } from "../base/text.ts";
import { type Files, filesOf } from "../base/tree.ts";
import { badEnding } from "../judge/ending.ts";
import { actualOutput } from "../judge/verdict.ts";
import type { Reference } from "../run/reference.ts";

/**
 * What the reference makes of an input: its outputs, or why the input is not valid. `outputs` names
 * the ones that it must leave; without them, they are stdout and every file that it writes.
 */
export async function answerTo(
  reference: Reference,
  input: Input,
  outputs?: string[],
): Promise<{ expected: Case["expected"] } | { refusal: string }> {
  const outcome = await reference.answer(input, outputs);
  const said = cut(outcome.stderr.toString().trim(), 400);
  const ending = badEnding(outcome, reference.limits);
  if (ending || outcome.stderr.length > 0) {
    return { refusal: `${ending?.message ?? "wrote to stderr"}${said && `: ${said}`}` };
  }

  const expected: Files = new Map();
  for (const name of outputs ?? ["stdout", ...filesOf(outcome.files).keys()]) {
    const bytes = actualOutput(outcome, name);
    if (bytes === undefined) return { refusal: `did not write ${name}` };
    expected.set(name, bytes);
  }
  return { expected };
}
