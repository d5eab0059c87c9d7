// Records which lines a run executes. Each language's part writes lines of these forms:
//
//   file PATH
//   line NUMBER RAN
//   branch NUMBER WAY
//   function NUMBER RAN NAME
import type { Tree } from "@goldleaf/base";
import { type Job, type Outcome, withCpu } from "@goldleaf/sandbox";
import type { Variant } from "#build";
import { languageOf, ownPath, shortName } from "#languages";
import type { Coverage, FileCoverage } from "#model";
import { compilersWith } from "./compiler-options.ts";
import { gcov } from "./gcov.ts";
import type { Recorder } from "./instrument.ts";
import { pythonTracer } from "./python-tracer.ts";

function recordersFor(source: Tree): Recorder[] {
  const used = new Set([...source.keys()].map((path) => languageOf(path)?.name));
  return [gcov, pythonTracer].filter(({ languages }) => languages.some((name) => used.has(name)));
}

export const canRecord = (source: Tree): boolean => recordersFor(source).length > 0;

export const coverageVariant = (programs: Map<string, string>): Variant => ({
  scripts: compilersWith(programs, () => "--coverage"),
  isNeeded: () => true,
});

/** Changes a job so that its report lists the lines that ran. It needs a build with `coverageVariant`. */
export function recorded({ argv, limits, ...job }: Job, source: Tree): Job {
  const recorders = recordersFor(source);
  const script = [
    ...recorders.flatMap(({ before }) => before ?? []),
    '"$@" 3>&-; status=$?',
    ...recorders.map(({ after }) => `(${after}) >&3 2>/dev/null </dev/null`),
    "exit $status",
  ];
  return {
    ...job,
    argv: ["/bin/sh", "-c", script.join("\n"), "sh", ...argv],
    limits: withCpu(limits, 2 * limits.cpuSeconds + 1),
    report: true,
  };
}

/** Only the files of `source` are kept. A template or a header can be reported many times. */
export function coverageIn({ report }: Outcome, source: Tree): Coverage {
  const coverage: Coverage = new Map();
  let file: FileCoverage | undefined;
  for (const text of report.toString().split("\n")) {
    const [kind, first = "", second, ...name] = text.split(" ");
    const [line, ran] = [Number(first), second === "1"];
    if (kind === "file") {
      const path = ownPath(text.slice("file ".length));
      if (source.has(path) && !coverage.has(path))
        coverage.set(path, { lines: new Map(), branches: new Set(), functions: new Map() });
      file = coverage.get(path);
    } else if (file === undefined || !Number.isInteger(line)) {
    } else if (kind === "line") {
      file.lines.set(line, ran || file.lines.get(line) === true);
    } else if (kind === "branch") {
      file.branches.add(`${line} ${second}`);
    } else if (kind === "function" && !file.functions.get(line)?.ran) {
      file.functions.set(line, { name: shortName(name.join(" ")), ran });
    }
  }
  return coverage;
}
