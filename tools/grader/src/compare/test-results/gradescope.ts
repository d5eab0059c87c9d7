// Gradescope's results.json, as gradescope-utils writes it.
import * as z from "zod";
import type { ReportedTest } from "#model";

const visibility = z.enum(["visible", "hidden", "after_due_date", "after_published"]).optional();
const number = z.coerce.number().nullish();
const schema = z.object({
  visibility,
  tests: z.array(
    z.object({
      name: z.string().nullish(),
      number: z.coerce.string().nullish(),
      score: number,
      max_score: number,
      status: z.string().optional(),
      output: z.string().nullish(),
      visibility,
    }),
  ),
});

export function readGradescopeResults(text: string): ReportedTest[] | undefined {
  // On stdout, the results come after whatever the student's code printed as it was imported.
  const key = [...text.matchAll(/"tests"\s*:\s*\[/g)].at(-1)?.index;
  if (key === undefined) return undefined;
  const before = text.slice(0, key).trimEnd();
  const start = before.endsWith("{") ? before.length - 1 : Math.max(before.lastIndexOf("\n{"), 0);
  const parsed = schema.safeParse(JSON.parse(text.slice(start, text.lastIndexOf("}") + 1)));
  if (!parsed.success)
    throw new Error('the JSON has no list of "tests" in the form that Gradescope reads');

  return parsed.data.tests.map(({ name, score, max_score, status, output, ...test }, index) => {
    const shown = test.visibility ?? parsed.data.visibility;
    const hasFullScore = typeof score === "number" && score >= (max_score ?? 0);
    const hasPassed =
      max_score && typeof score === "number"
        ? hasFullScore
        : status
          ? status === "passed"
          : hasFullScore;
    const hasNoMaximum = typeof max_score !== "number" && typeof score === "number" && score >= 0;
    const details = output?.trim() ?? "";
    return {
      name: name ?? test.number ?? `test ${index + 1}`,
      outcome: hasPassed ? "passed" : "failed",
      message: /^Test Failed: ?(.*)/m.exec(details)?.[1] ?? details.split("\n")[0],
      details,
      score: score ?? undefined,
      weight: max_score ?? (hasNoMaximum ? (score as number) || undefined : undefined),
      hasNoMaximum: hasNoMaximum || undefined,
      visibility: shown === "visible" ? undefined : shown,
    };
  });
}
