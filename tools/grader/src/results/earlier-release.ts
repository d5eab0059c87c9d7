// Reads the class in an --out folder of a release that stored none, from its report.json. Those
// releases will not change, and so nor should this file.
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { decodeFile } from "@goldleaf/base";
import type { BuildFailure, Cause, Check, MarkingScheme, Result, Score, Status } from "#model";
import type { ReportJson } from "#report";
import { sumOf } from "#score";
import { bugsFromVersion1 } from "./format/version-1.ts";
import { manualGroups } from "./marks-cells.ts";
import type { OutFolder } from "./out-folder.ts";
import type { StoredClass } from "./stored-class.ts";

type ResultJson = ReportJson["results"][number];
type CheckJson = Partial<Omit<Check, "status" | "counterexample">> & {
  status: Status | "missing-file";
  message?: string;
  lookAlike?: string;
  counterexample?: Check["counterexample"] & { message?: string };
};

/**
 * Undefined if there is no class to read. `scheme` is today's, because those releases did not store theirs.
 */
export function readEarlierRelease(out: OutFolder, scheme: MarkingScheme): StoredClass | undefined {
  const manual = manualGroups(scheme.groups).map(({ name }) => name);
  try {
    const text = decodeFile(readFileSync(join(out.dir, "report.json")));
    const { seed, isolation, similar, ...json } = JSON.parse(
      text,
      withDownloads(out.dir),
    ) as ReportJson;
    return {
      scheme,
      seed,
      isolation,
      results: json.results.map((result) => resultFromJson(result, manual)),
      bugs: json.bugs && bugsFromVersion1(json.bugs.map(bugOf)),
      similar,
      checkDigests: new Map(),
      fixedFiles: out.unchangedFiles(/^(suggested-cases\/|similarity\.html$)/),
    };
  } catch {
    // One that is damaged is no longer as Goldleaf wrote it, so it will be set aside and not lost.
    return undefined;
  }
}

/** Turns the names of downloads back into files. A command that lacks one of its files is dropped. */
function withDownloads(dir: string) {
  const files = new Map<string, Buffer>();
  const pathOf = (name: string) => join(dir, "downloads", basename(name));
  function load(name: string) {
    files.set(name, files.get(name) ?? readFileSync(pathOf(name)));
    return { name, bytes: files.get(name) };
  }
  return (_: string, value: { downloads?: unknown } | null) => {
    const names = value?.downloads;
    if (!Array.isArray(names)) return value;
    return names.every((name) => existsSync(pathOf(name)))
      ? { ...value, downloads: names.map(load) }
      : { ...value, command: undefined, downloads: undefined };
  };
}

const causeOf = (message: string | undefined): Cause | undefined =>
  message ? { kind: "as-reported", message } : undefined;

function resultFromJson(json: ResultJson, manual: string[]): Result {
  const { attention = [], notes = [], build, adjustments, ...rest } = json;
  const all = json.checks as unknown as CheckJson[];
  const checks = all
    .filter(({ status }) => status !== "missing-file")
    .map(checkOf)
    .map((check) => {
      // The report does not say when a hidden test of a visible group may be shown, so it never is.
      const isHiddenAlone =
        check.hidden && !json.groups.find(({ name }) => name === check.group)?.hidden;
      return isHiddenAlone ? { ...check, visibility: "hidden" as const } : check;
    });
  const groups = json.groups.map((group) => {
    const own = checks.filter((check) => check.group === group.name);
    const shown: Score[] = own.filter(({ hidden }) => !hidden);
    return { ...group, visible: sumOf(shown.length === own.length ? [group] : shown) };
  });
  const run = checks.filter(({ group }) => !manual.includes(group));
  const [first] = run;
  const isStopped =
    first !== undefined &&
    ["build-failed", "bad-submission"].includes(first.status) &&
    run.every(({ status }) => status === first.status);
  const automatic = json.automatic ?? { score: json.score, maxScore: json.maxScore };
  const visible = groups.filter(({ name }) => !manual.includes(name)).map((group) => group.visible);
  return {
    ...rest,
    automatic,
    groups,
    checks,
    visible: run.some(({ hidden }) => hidden) ? sumOf(visible) : automatic,
    // Only their kinds and points are needed, to say what a regrade has changed.
    adjustments: adjustments?.map(({ kind, points }) => ({ kind, points, asked: points })),
    notes: notes.map((text) => ({ text, needsAttention: attention.includes(text) })),
    build: build && {
      ...(build as unknown as BuildFailure),
      cause: causeOf(build.message) as Cause,
    },
    stopped: isStopped ? { status: first.status, cause: first.cause as Cause } : undefined,
    missingFiles: all
      .filter(({ status }) => status === "missing-file")
      .map(({ name = "", lookAlike, message = "" }) => ({
        name,
        lookAlike,
        isBlamed: attention.includes(message),
      })),
  };
}

function checkOf({ message, counterexample, ...check }: CheckJson): Check {
  const { message: said, ...shrunk } = counterexample ?? {};
  return {
    ...check,
    counts: (check.maxScore ?? 0) > 0,
    cause: causeOf(message),
    counterexample: counterexample && { ...shrunk, cause: causeOf(said) },
  } as Check;
}

function bugOf({ submissions, status, input }: NonNullable<ReportJson["bugs"]>[number]) {
  const files = Object.entries(input.files).map(
    ([name, text]) => [name, Buffer.from(text)] as const,
  );
  const bytes = { args: input.args, files: new Map(files), stdin: Buffer.from(input.stdin) };
  return { submissions, status, testCase: { name: "", input: bytes, expected: new Map() } };
}
