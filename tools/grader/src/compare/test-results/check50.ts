// What `check50 -o json` writes.
import * as z from "zod";
import type { ReportedTest } from "#model";

const text = z.string().nullish().catch(undefined);
const schema = z.object({
  results: z.array(
    z.object({
      name: z.string(),
      description: text,
      // It is null for a check that has crashed, or that depends on one which has failed.
      passed: z.boolean().nullable(),
      log: z.array(z.string()),
      cause: z
        .object({ rationale: text, help: text, error: z.object({ value: text }).nullish() })
        .nullish(),
    }),
  ),
});

export function readCheck50(json: string): ReportedTest[] | undefined {
  if (!/^\{\s*"slug":/.test(json)) return undefined;
  const report = JSON.parse(json);
  const parsed = schema.safeParse(report);
  if (!parsed.success) throw new Error(`check50 stopped: ${report.error?.value ?? "no results"}`);
  return parsed.data.results.map(({ name, description, passed, log, cause }) => ({
    name: description || name,
    outcome: passed ? "passed" : "failed",
    message: [cause?.rationale, cause?.error?.value].filter(Boolean).join(" "),
    details: [...log, cause?.help ?? ""].join("\n").trim(),
  }));
}
