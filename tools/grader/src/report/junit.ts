import { XMLBuilder } from "fast-xml-parser";
import { printable, printableLine } from "../base/text.ts";
import { failureLines } from "./evidence-text.ts";
import type { Check, Report, Result } from "./model.ts";
import { counts } from "./view.ts";

const builder = new XMLBuilder({
  ignoreAttributes: false,
  format: true,
  suppressEmptyNode: true,
  suppressBooleanAttributes: false,
});

type Kind = "failure" | "error" | "skipped";

/** A failed note is `skipped`, so that it turns no build red. */
function kindOf(result: Result, check: Check): Kind | undefined {
  if (check.status === "passed") return undefined;
  if (check.status === "skipped" || !counts(result, check)) return "skipped";
  return check.status === "error" ? "error" : "failure";
}

/** All text passes through `printable`, which spells out the characters that XML forbids. */
export function renderJunit({ results }: Report): string {
  const totals = (some: Result[]) => {
    const kinds = some.flatMap((result) => result.checks.map((check) => kindOf(result, check)));
    const of = (wanted: Kind) => kinds.filter((kind) => kind === wanted).length;
    return {
      "@_tests": kinds.length,
      "@_failures": of("failure"),
      "@_errors": of("error"),
      "@_skipped": of("skipped"),
    };
  };
  const suiteOf = (result: Result) => {
    // Some readers show only `classname`, and drop a second test of the same name.
    const name = printableLine(`${result.assignment}.${result.submission}`);
    const testcase = result.checks.map((check) => {
      const test = {
        "@_classname": `${name}.${printableLine(check.group)}`,
        "@_name": printableLine(check.name),
      };
      const kind = kindOf(result, check);
      if (kind === undefined) return test;
      const body = failureLines(check).join("\n");
      const detail = {
        "@_message": printableLine(check.message),
        "@_type": check.status,
        "#text": body,
      };
      return { ...test, [kind]: detail };
    });
    const log = result.build ? { "system-err": printable(result.build.log) } : {};
    return { "@_name": name, ...totals([result]), testcase, ...log };
  };
  return builder.build({
    "?xml": { "@_version": "1.0", "@_encoding": "UTF-8" },
    testsuites: { ...totals(results), testsuite: results.map(suiteOf) },
  });
}
