// Records which lines a run executes. Each language's part writes lines of these forms:
//
//   file PATH
//   line NUMBER RAN
//   branch NUMBER WAY
//   function NUMBER RAN NAME
import type { Variant } from "../build/build.ts";
import type { Coverage, FileCoverage } from "../model/coverage.ts";
import type { Tree } from "../model/files.ts";
import type { Job, Outcome } from "../model/job.ts";
import { withCpu } from "../sandbox/limits.ts";
import { compilersWith } from "./compilers.ts";
import { languageOf } from "./languages.ts";
import { ownPath, shortName } from "./own-frames.ts";

const recordersFor = (source: Tree) => [
  ...new Set([...source.keys()].flatMap((path) => languageOf(path)?.recorder ?? [])),
];

export const canRecord = (source: Tree): boolean => recordersFor(source).length > 0;

/** Optimised code has no lines to speak of. */
export const coverageVariant = (programs: Map<string, string>): Variant => ({
  scripts: compilersWith(programs, () => "--coverage -O0 -fno-lto -w"),
  isNeeded: () => true,
});

/** The same run of a build of `coverageVariant`, after which its report says what was executed. */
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
