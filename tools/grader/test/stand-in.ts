// A machine that starts no process, so that the grader's core is tested in milliseconds.
//
// Its one command is `js FILE`, also as a shell line. FILE holds the body of a function that gets
// `stdin`, `args`, `env`, `files` (as text, by name) and `job`. It returns what it prints, or any
// fields of an outcome, with `write` for the files that it makes.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { stringify } from "yaml";
import { onStudentMachine } from "../src/feedback/try-it/on-student-machine.ts";
import { withGrader } from "../src/grading/grader.ts";
import { folderFrom } from "../src/intake/listing.ts";
import { submissionOf } from "../src/intake/submission.ts";
import { jsonPieces } from "../src/report/json.ts";
import { ClassStore } from "../src/results/class-store.ts";
import { checkSubmission } from "../src/workflows/check.ts";
import { prepareClass } from "../src/workflows/class.ts";
import { openAssignment } from "../src/workflows/open-assignment.ts";
import { recordClass } from "../src/workflows/record-class.ts";
import { verifyAll } from "../src/workflows/verify-all.ts";
import { folder, under } from "./helpers.ts";

const entry = (text) => ({ kind: "file", bytes: Buffer.from(text) });
export const treeOf = (files) =>
  new Map(Object.entries(files).map(([path, text]) => [path, entry(text)]));

function execute(tree, job) {
  const words = job.argv[0] === "/bin/sh" ? job.argv[2].split(" ") : job.argv;
  const [, file, ...args] = words;
  const present = [...tree].flatMap(([path, { bytes }]) => (bytes ? [[path, bytes]] : []));
  const files = Object.fromEntries(
    [...present, ...(job.files ?? [])].map(([path, bytes]) => [path, bytes.toString()]),
  );
  const code = files[file] ?? (existsSync(file) ? readFileSync(file, "utf8") : undefined);
  const run = new Function(
    "stdin",
    "args",
    "env",
    "files",
    "job",
    code ?? "return { exitCode: 127 }",
  );
  const result = run(job.stdin?.toString() ?? "", args, job.env, files, job) ?? "";
  const {
    stdout = "",
    stderr = "",
    write = {},
    ...rest
  } = typeof result === "string" ? { stdout: result } : result;
  return {
    exitCode: rest.signal || rest.limit ? null : 0,
    signal: null,
    cpuSeconds: 0,
    wallSeconds: 0,
    stdout: Buffer.from(job.log ? stdout + stderr : stdout),
    stderr: Buffer.from(job.log ? "" : stderr),
    report: Buffer.alloc(0),
    files: treeOf(write),
    removed: [],
    ...rest,
  };
}

/** `runs` lists every job that it was given, and `warnings` all that it was told. */
export function standIn({ signal = new AbortController().signal } = {}) {
  const [runs, warnings, entries] = [[], [], new Map()];
  const sandbox = (isolation) => ({
    isolation,
    workers: 2,
    ignoresCase: false,
    findPrograms: async (names) =>
      new Map(names.filter((name) => name === "js").map((name) => [name, name])),
    fingerprint: () => "",
    isFree: () => true,
    open: ({ tree }) => ({
      async run(job, options) {
        signal.throwIfAborted();
        runs.push({ job, tree, isolation, ...options });
        return execute(tree, job);
      },
      async close() {},
    }),
  });
  return {
    trusted: sandbox("none"),
    confined: async () => sandbox("bubblewrap"),
    cache: {
      folder: folder(),
      isEnabled: true,
      read: (key) => entries.get(key),
      write: (key, value) => void entries.set(key, value),
    },
    isUnchanging: false,
    installed: new Map(),
    installerEnv: undefined,
    withToolchain: () => standIn({ signal }),
    inContainers: async () => undefined,
    sandboxes: async () => ({ containers: "There is no engine." }),
    tell() {},
    signal,
    warn: (message) => void warnings.push(message),
    runs,
    warnings,
  };
}

export const upper = "return stdin.toUpperCase()";

/** Case folders under `dir`, from each case's name to its stdin and its golden. */
export const casesOf = (dir, cases) =>
  Object.fromEntries(
    Object.entries(cases).flatMap(([name, [stdin, stdout]]) => [
      [`${dir}/${name}/stdin`, stdin],
      [`${dir}/${name}/expected/stdout`, stdout],
    ]),
  );

/** The folder of an assignment: print stdin in capitals. `config` and `files` add to it. */
export function assignmentIn({ submission, ...config } = {}, files = {}) {
  const yaml = stringify({
    version: 1,
    submission: { run: "js main", ...submission },
    groups: [{ name: "basic", points: 10, cases: "cases" }],
    ...config,
  });
  const cases = casesOf("cases", { one: ["one\n", "ONE\n"], two: ["two\n", "TWO\n"] });
  return join(folder(under("hw", { "assignment.yaml": yaml, ...cases, ...files })), "hw");
}

export const handIn = (name, files, assignment) =>
  submissionOf(
    folderFrom(name, treeOf(typeof files === "string" ? { main: files } : files)),
    assignment,
  );

/** The first result as report.json has it, with the report that the renderers get. */
function asJson(report) {
  const json = JSON.parse([...jsonPieces(report)].join(""));
  return { ...json.results[0], json, report };
}

/** `files` is a submission's files by name, or the text of its `main`. */
export async function checkWith(
  dir,
  files,
  { machine = standIn(), groupNames = [], seed = "public" } = {},
) {
  const assignment = openAssignment(dir, groupNames);
  const request = { groupNames, seed, privatePaths: [], target: onStudentMachine };
  return asJson(
    await checkSubmission(assignment, handIn("s", files, assignment), machine, request),
  );
}

export async function classWith(dir, students, { machine = standIn(), seed = "secret" } = {}) {
  const assignment = openAssignment(dir);
  const submissions = Object.entries(students).map(([name, files]) =>
    handIn(name, files, assignment),
  );
  const plan = { groups: assignment.groups, seed, required: { sandbox: true, instruments: true } };
  return asJson(
    await withGrader(assignment, machine, plan, async (grader) => {
      const groups = await prepareClass(plan.groups, grader);
      return recordClass(submissions, { groups, store: new ClassStore(folder()) }, grader);
    }),
  );
}

export async function verifyWith(
  dir,
  { machine = standIn(), groupNames = [], update = false } = {},
) {
  const verified = await verifyAll([dir], machine, { groupNames, seed: "public", update });
  return { ...verified, ...asJson(verified.report) };
}
