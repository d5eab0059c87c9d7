import { stringify } from "csv-stringify/sync";
import { cut, printableLine } from "../base/text.ts";
import type { Report, Result } from "../model/report.ts";
import type { Person } from "../model/submission.ts";

const describe = ({ name, id, email }: Person) => [name, id, email].filter(Boolean).join(" ");

/** Each is a column only if the download has it for someone. */
const optional: Record<string, (result: Result) => string | undefined> = {
  name: ({ people }) => people?.[0]?.name,
  id: ({ people }) => people?.[0]?.id,
  email: ({ people }) => people?.[0]?.email,
  partners: ({ people }) => people?.slice(1).map(describe).join("; "),
  late: ({ late }) => (late === undefined ? undefined : late ? "yes" : "no"),
  submitted_at: ({ submittedAt }) => submittedAt,
};

export function renderCsv({ results }: Report): string {
  const extras = Object.entries(optional).filter(([, value]) => results.some(value));
  const groups = results[0]?.groups.map(({ name }) => name) ?? [];
  const header = ["submission", "score", "max_score", ...groups, ...extras.map(([name]) => name)];
  const rows = results.map((result) => [
    result.submission,
    result.score,
    result.maxScore,
    ...result.groups.map(({ score }) => score),
    ...extras.map(([, value]) => value(result) || null),
  ]);
  // The mark makes Excel read UTF-8. Quotes keep a `;` from starting a cell where Excel splits there.
  const string = (text: string) => cut(printableLine(text), 300);
  const options = { bom: true, escape_formulas: true, quoted_match: /;/, cast: { string } };
  return stringify([header, ...rows], options);
}
