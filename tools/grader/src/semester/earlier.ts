// The last run into an --out folder, from its report.json. That of any release can be read.
import { existsSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { decodeFile } from "../base/text.ts";
import type { Cause } from "../model/cause.ts";
import type { Bug, BuildFailure, Check, Report, Result, Score } from "../model/report.ts";
import type { Status } from "../model/verdict.ts";
import type { ReportJson } from "../report/json.ts";
import { sumOf } from "../score/final-score.ts";

type ResultJson = ReportJson["results"][number];
type CheckJson = Partial<Omit<Check, "status" | "counterexample">> & {
  status: Status | "missing-file";
  message?: string;
  lookAlike?: string;
  counterexample?: Check["counterexample"] & { message?: string };
};

/** `manual` are the names of the groups that a person marks. Undefined if there is none to read. */
export function readEarlier(file: string, manual: string[]): Report | undefined {
  try {
    const json = JSON.parse(
      decodeFile(readFileSync(file)),
      withDownloads(dirname(file)),
    ) as ReportJson;
    const results = json.results.map((result) => resultOf(result, manual));
    return { ...json, results, noted: undefined, bugs: json.bugs?.map(bugOf) };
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

function resultOf(json: ResultJson, manual: string[]): Result {
  const { attention = [], notes = [], build, adjustments, ...rest } = json;
  const all = json.checks as unknown as CheckJson[];
  const checks = all.filter(({ status }) => status !== "missing-file").map(checkOf);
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
    ...{ ...rest, automatic, groups, checks },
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

function bugOf({ submissions, status, input }: NonNullable<ReportJson["bugs"]>[number]): Bug {
  const files = Object.entries(input.files).map(
    ([name, text]) => [name, Buffer.from(text)] as const,
  );
  const bytes = { args: input.args, files: new Map(files), stdin: Buffer.from(input.stdin) };
  return { submissions, status, testCase: { name: "", input: bytes, expected: new Map() } };
}
