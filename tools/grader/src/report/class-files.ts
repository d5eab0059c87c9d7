import { type Content, digest } from "@goldleaf/base";
import type { Report, Result } from "#model";
import { renderChanges, renderCsv } from "./csv.ts";
import { renderFeedback } from "./html/feedback.tsx";
import { renderOverview } from "./html/overview.tsx";
import { jsonPieces } from "./json.ts";
import { studentView } from "./student-view.ts";
import { suggestedFiles } from "./suggested-cases.ts";

/** What `grade class` writes, one file at a time. */
export function* classFiles(report: Report, release: boolean): Generator<[string, Content]> {
  const names = pageNames(report.results);
  yield ["report.json", jsonPieces(report)];
  yield ["grades.csv", renderCsv(report)];
  if (report.changes || report.history?.length)
    yield ["changes.csv", renderChanges(report.history ?? [])];
  const linkOf = (result: Result) => `feedback/${encodeURIComponent(names.get(result) ?? "")}`;
  yield ["index.html", renderOverview(report, linkOf)];
  for (const [path, bytes] of suggestedFiles(report.suggested ?? []))
    yield [`suggested-cases/${path}`, bytes];
  for (const [path, bytes] of suggestedFiles(report.questions ?? []))
    yield [`questions/${path}`, bytes];
  // The pages hold their own copies. These are the files that report.json names.
  for (const [name, bytes] of new Map(report.results.flatMap(downloadsOf)))
    yield [`downloads/${name}`, bytes];
  for (const [result, name] of names)
    yield [`feedback/${name}`, renderFeedback(studentView(result, release))];
}

const downloadsOf = ({ build, checks }: Result) =>
  [build, ...checks.flatMap((check) => [check, check.evidence, check.counterexample])]
    .flatMap((repeat) => repeat?.downloads ?? [])
    .map(({ name, bytes }) => [name, bytes] as const);

/** A page is named after its submission. A name that a file cannot have, or that is taken, gets a suffix. */
function pageNames(results: Result[]): Map<Result, string> {
  const taken = new Set<string>();
  const nameOf = ({ submission }: Result) => {
    const fitted = Buffer.from(submission.replace(/[\p{Cc}/\\]/gu, "_")).toString("utf8", 0, 200);
    const key = fitted.normalize().toLowerCase();
    const isFree = fitted === submission && !taken.has(key);
    taken.add(key);
    return `${isFree ? fitted : `${fitted}-${digest(submission).slice(0, 6)}`}.html`;
  };
  return new Map(results.map((result) => [result, nameOf(result)]));
}
