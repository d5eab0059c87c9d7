// Go's own tests. Each subtest is a check.

import { posix } from "node:path";
import { escapeRegExp, groupBy } from "@goldleaf/base";
import { type Outcome, resultsPath } from "@goldleaf/sandbox";
import { quote } from "shlex";
import { readError, readStack, searchable } from "#languages";
import { needsProgram } from "./drivers.ts";
import { ranAlone, stoppedAlone, type TestEvent, type UnitTest } from "./events.ts";
import type { Command, Framework, Project, ProjectFiles, RunRequest, Suite } from "./framework.ts";
import { buildGo, programOfPackage } from "./go-build.ts";
import { eventsOf, readGoLog, testOf } from "./go-log.ts";
import { plainGo } from "./go-plain.ts";

const isTestFile = (path: string) =>
  path.endsWith("_test.go") && !/(^|\/)(vendor|testdata)\//.test(path);

export const goTest: Framework = {
  name: "go",
  title: "go test",
  language: "go",
  compiles: true,
  settings: /(^|\/)go\.(mod|sum|work)$/,
  mayHoldTests: isTestFile,
  looksLikeTests: isTestFile,
  needs: () => [needsProgram("go", "golang-go")],
  build,
  plain: plainGo,
  tryIt: ({ file, name }, { tree }) =>
    `${tree.has("go.mod") ? "" : "go mod init work && "}go test ${quote(`./${posix.dirname(file)}`)} -vet=off -run ${quote(patternFor(name))}`,
};

const patternFor = (name: string) =>
  name
    .split("/")
    .map((part) => `^${escapeRegExp(part)}$`)
    .join("/");

/** The tests run in their package's folder, as under `go test`. */
function start(file: string, project: ProjectFiles, ...args: string[]): Command {
  const folder = posix.dirname(file);
  const program = `./${posix.relative(folder, programOfPackage(folder, project))}`;
  const line = 'cd "$0" && export GOLDLEAF_LOG="$1" && shift && exec "$@"';
  return {
    argv: ["/bin/sh", "-c", line, folder, resultsPath, program, ...args],
    env: { GOLDLEAF_WHERE: program },
    stopSignal: "SIGQUIT",
  };
}

const outermostKey = ({ id }: UnitTest) => id.slice(0, 2).join("/");

/**
 * Chooses the name to run. It is that of the outermost test, unless just one of several subtests is
 * wanted.
 */
function nameToRun({ wanted = [], knownTests = [] }: RunRequest): string {
  const [first] = wanted as [UnitTest];
  const family = knownTests.filter((test) => outermostKey(test) === outermostKey(first));
  return wanted.length === 1 && family.length > 1 ? first.name : (first.id[1] as string);
}

async function build(project: Project): Promise<Suite> {
  const { program, unbuilt, ignored } = await buildGo(project);
  return {
    program,
    unbuilt,
    listing: {
      command: (file) => start(file, project, "-test.list", "."),
      // A file that Go leaves out is listed as one test, so that it is reported as skipped.
      read: (printed, file) =>
        ignored.includes(file)
          ? [testOf(file, `${posix.basename(file)} (by its build constraints)`)]
          : listedIn(printed, file),
      stack: async ({ stdout }) => readStack(searchable(stdout)),
    },
    // Subtests may build on one another, so those of one test run together unless that ends badly.
    batches: (tests) => [...groupBy(tests, outermostKey).values()],
    command: (request) =>
      start(
        request.files[0] as string,
        project,
        "-test.v",
        "-test.run",
        patternFor(nameToRun(request)),
      ),
    async read(outcome, request) {
      const [first] = request.wanted as [UnitTest];
      return ignored.includes(first.file)
        ? ranAlone(first, { isSkipped: true })
        : eventsOfRun(outcome, request);
    },
  };
}

function listedIn(printed: string, file: string): UnitTest[] {
  const ending = ` ${posix.basename(file)}`;
  return printed
    .split("\n")
    .filter((line) => line.startsWith("\x16") && line.endsWith(ending))
    .map((line) => testOf(file, line.slice(1, line.indexOf(" "))));
}

function eventsOfRun(
  { stdout, results = [], limit, exitCode }: Outcome,
  request: RunRequest,
): TestEvent[] {
  const [first, ...others] = request.wanted as [UnitTest, ...UnitTest[]];
  // After a panic, Go also writes the verdicts that it has so far, but it never comes to os.Exit.
  const hasExited = !limit && stdout.includes("\ngoldleaf-stopped\n");
  const runs = hasExited && results !== "too-large" ? readGoLog(results.join("")) : [];
  if (runs.length > 0) {
    const name = nameToRun(request);
    const place = name.includes("/") ? undefined : name;
    return [...runs.flatMap((run) => eventsOf(run, first.file, place)), { event: "done" }];
  }
  if (others.length > 0) return [];
  // A test that has logged too much to be read is judged by the exit status.
  if (hasExited && results === "too-large")
    return ranAlone(first, {
      failure: exitCode === 0 ? undefined : { kind: "assertion", message: "", stack: [] },
    });
  const stack = readStack(searchable(stdout));
  const panic = limit ? undefined : readError(searchable(stdout));
  return panic
    ? ranAlone(first, { failure: { kind: "error", message: panic.line, stack } })
    : stoppedAlone(first, stack);
}
