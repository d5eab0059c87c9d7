// Gradescope's results.json, as gradescope-utils writes it.
import * as z from "zod";
import type { ReportedTest } from "../../model/unit-test.ts";

const visibility = z.enum(["visible", "hidden", "after_due_date", "after_published"]).optional();
const number = z.coerce.number().nullish();
const schema = z.object({
  visibility,
  tests: z.array(
    z.object({
      name: z.string(),
      score: number,
      max_score: number,
      status: z.string().optional(),
      output: z.string().nullish(),
      visibility,
    }),
  ),
});

export function readGradescopeResults(text: string): ReportedTest[] | undefined {
  // Written to stdout, it follows whatever the student's code printed as it was imported.
  const start = [...text.matchAll(/\{\s*"tests"\s*:/g)].at(-1)?.index;
  if (start === undefined && !text.trimStart().startsWith("{")) return undefined;
  const parsed = schema.safeParse(JSON.parse(text.slice(start, text.lastIndexOf("}") + 1)));
  if (!parsed.success) throw new Error('the JSON has no list of "tests", each with a "name"');

  return parsed.data.tests.map(({ name, score, max_score, status, output, ...test }) => {
    const shown = test.visibility ?? parsed.data.visibility;
    const hasFullScore = typeof score === "number" && score >= (max_score ?? 0);
    const hasPassed =
      max_score && typeof score === "number"
        ? hasFullScore
        : status
          ? status === "passed"
          : hasFullScore;
    const details = output?.trim() ?? "";
    return {
      name,
      outcome: hasPassed ? "passed" : "failed",
      message: /^Test Failed: ?(.*)/m.exec(details)?.[1] ?? details.split("\n")[0],
      details,
      score: score ?? undefined,
      weight: max_score ?? undefined,
      visibility: shown === "visible" ? undefined : shown,
    };
  });
}
