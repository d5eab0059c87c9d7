import type { ChangesAtOnce, Person, Report, Result } from "#model";
import { twoDecimals } from "#score";
import { csvFile } from "./spreadsheet.ts";

const describe = ({ name, id, email }: Person) => [name, id, email].filter(Boolean).join(" ");

/** Each is a column only if the download has it for someone. */
const optional: Record<string, (result: Result) => string | number | undefined> = {
  name: ({ people }) => people?.[0]?.name,
  id: ({ people }) => people?.[0]?.id,
  email: ({ people }) => people?.[0]?.email,
  partners: ({ people }) => people?.slice(1).map(describe).join("; "),
  late: ({ late }) => (late === undefined ? undefined : late ? "yes" : "no"),
  submitted_at: ({ submittedAt }) => submittedAt,
  excused: ({ excused }) => (excused ? "yes" : undefined),
  adjustments: ({ adjustments = [] }) =>
    twoDecimals(adjustments.reduce((sum, { points }) => sum + points, 0)),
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
  return csvFile([header, ...rows]);
}

export const renderChanges = (history: ChangesAtOnce[]): string =>
  csvFile([
    ["submission", "before", "after", "why", "time"],
    ...history.flatMap(({ at, changes }) =>
      changes.map(({ submission, before, after, why }) => [submission, before, after, why, at]),
    ),
  ]);
