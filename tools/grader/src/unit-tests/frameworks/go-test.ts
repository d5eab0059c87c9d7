// Go's own tests. Each subtest is a check.

import { posix } from "node:path";
import { escapeRegExp, filesOf, groupBy } from "@goldleaf/base";
import type { Outcome } from "@goldleaf/sandbox";
import { join as joinWords, quote } from "shlex";
import { namesIn, readError, readStack, searchable, warmGoCache } from "#languages";
import { needsProgram, unbuiltIn } from "./drivers.ts";
import { ranAlone, stoppedAlone, type TestEvent, type UnitTest } from "./events.ts";
import type { Command, Framework, Project, ProjectFiles, Suite } from "./framework.ts";

/** Go has no hook on an exit, so the tests are built with an os.Exit that prints its caller's stack. */
const patchExit = String.raw`mkdir -p .goldleaf && os=$(go env GOROOT)/src/os/proc.go
sed 's/^func Exit(code int) {$/& if Getenv("GOLDLEAF_WHERE") == Args[0] { b := make([]byte, 1<<14); print("\\ngoldleaf-stopped\\n", string(b[:runtime.Stack(b, false)])) };/' "$os" > .goldleaf/proc.txt
printf '{"Replace": {"%s": ".goldleaf/proc.txt"}}' "$os" > .goldleaf/overlay.json`;

const overlay = "-overlay .goldleaf/overlay.json";

/** A package's test files are compiled together, so those that the errors name are taken out until the rest builds. */
const buildPackage = String.raw`build() {
  program=$1 folder=$2 && shift 2
  rm -f .goldleaf/first
  until go test -c -vet=off -gcflags=-e ${overlay} -o "$program" "./$folder" > .goldleaf/log 2>&1; do
    [ -e .goldleaf/first ] || cp .goldleaf/log .goldleaf/first
    grep '^[^ :]*\.go:[0-9]' .goldleaf/log | grep -qv '^[^ :]*_test\.go:' && isOwn=yes || isOwn=
    grep -q '_test\.go:[0-9]' .goldleaf/log || isOwn=yes
    taken=
    for file; do
      [ -e "$file" ] && { [ -n "$isOwn" ] || grep -qF "$file:" .goldleaf/log; } || continue
      mkdir -p ".goldleaf/unbuilt/$folder" && rm "$file" && taken=yes
      { [ -z "$isOwn" ] && grep -A3 -F "$file:" .goldleaf/first || grep -v '_test\.go:' .goldleaf/first | grep '\.go:' || cat .goldleaf/first; } > ".goldleaf/unbuilt/$file"
    done
    [ -z "$isOwn" ] && [ -n "$taken" ] || break
  done
}`;

const foldersOf = ({ testFiles }: ProjectFiles) => [
  ...new Set(testFiles.map((file) => posix.dirname(file))),
];

/** The tests run in their package's folder, as under `go test`. */
function start(file: string, project: ProjectFiles, ...args: string[]): Command {
  const folder = posix.dirname(file);
  const program = `./${posix.relative(folder, `.goldleaf/tests${foldersOf(project).indexOf(folder)}`)}`;
  return {
    argv: ["/bin/sh", "-c", 'cd "$0" && exec "$@"', folder, program, ...args],
    env: { GOLDLEAF_WHERE: program },
    stopSignal: "SIGQUIT",
  };
}

const patternFor = (names: string[]) => names.map((name) => `^${escapeRegExp(name)}$`).join("/");

const testOf = (file: string, name: string): UnitTest => ({
  id: [file, ...name.split("/")],
  file,
  name,
  class: file,
});

export const goTest: Framework = {
  name: "go",
  title: "go test",
  language: "go",
  compiles: true,
  settings: /(^|\/)go\.(mod|sum|work)$/,
  mayHoldTests: (path) => path.endsWith("_test.go") && !path.startsWith("vendor/"),
  looksLikeTests: (path) => path.endsWith("_test.go") && !path.startsWith("vendor/"),
  needs: () => [needsProgram("go", "golang-go")],
  build,
  tryIt: ({ file, id: [, ...names] }, { tree }) =>
    `${tree.has("go.mod") ? "" : "go mod init work && "}go test ${quote(`./${posix.dirname(file)}`)} -vet=off -run ${quote(patternFor(names))}`,
};

async function build(project: Project): Promise<Suite> {
  const packages = foldersOf(project).map((folder, at) =>
    joinWords([
      "build",
      `.goldleaf/tests${at}`,
      folder,
      ...project.testFiles.filter((file) => posix.dirname(file) === folder),
    ]),
  );
  const line = [
    patchExit,
    "[ -e go.mod ] || go mod init work 2> /dev/null",
    buildPackage,
    ...packages,
  ].join("\n");
  const program = project.programWith(
    new Map(),
    line,
    `${patchExit}\n${warmGoCache(overlay, "testing testing/internal/testdeps")}`,
  );
  const files = filesOf(project.tree);
  return {
    program,
    unbuilt: await unbuiltIn(program, project.testFiles),
    listing: {
      command: (file) => start(file, project, "-test.list", "."),
      read: (printed, file) =>
        namesIn(printed, /^((?:Test|Example|Fuzz)\w*)$/gm)
          .filter((name) => files.get(file)?.includes(`func ${name}(`))
          .map((name) => testOf(file, name)),
      stack: async ({ stdout }) => readStack(searchable(stdout)),
    },
    // Subtests may build on one another, so those of one test run together unless that ends badly.
    batches: (tests) => [...groupBy(tests, ({ id }) => id.slice(0, 2).join("/")).values()],
    command({ wanted = [] }) {
      const { file, id } = wanted[0] as UnitTest;
      return start(
        file,
        project,
        "-test.v",
        "-test.run",
        patternFor(wanted.length > 1 ? id.slice(1, 2) : id.slice(1)),
      );
    },
    read: async (outcome, { wanted: tests = [] }) => readGoLog(outcome, tests),
  };
}

/** What a student prints is mixed into the log, so Go's own marks are looked for anywhere in a line. */
function readGoLog({ stdout, limit, exitCode }: Outcome, tests: UnitTest[]): TestEvent[] {
  const [first] = tests as [UnitTest];
  const { file } = first;
  const log = stdout.toString();
  const isWhole = !limit && /(PASS|FAIL)\n\ngoldleaf-stopped\n/.test(log);
  if (!isWhole) {
    if (tests.length > 1) return [];
    const panic = limit ? undefined : readError(searchable(stdout));
    const stack = readStack(searchable(stdout));
    return panic
      ? ranAlone(first, { failure: { kind: "error", message: panic.line, stack } })
      : stoppedAlone(first, stack);
  }

  const ends = [...log.matchAll(/--- (PASS|FAIL|SKIP): (\S+) \([\d.]+s\)$/gm)];
  // A flood of output can push the marks out of the log. Each test is then judged alone, by its exit status.
  const isLost = (test: UnitTest) =>
    !ends.some(([, , name]) => name === test.name || test.name.startsWith(`${name}/`));
  if (tests.some(isLost) && log.length > 200_000)
    return tests.length > 1
      ? []
      : ranAlone(first, {
          failure: exitCode === 0 ? undefined : { kind: "assertion", message: "", stack: [] },
        });
  const parts = groupBy(
    log.split(/(?==== (?:RUN|CONT|NAME) )/),
    (part) => /^=== \w+ +(\S+)/.exec(part)?.[1],
  );
  const events = ends.flatMap(([, verdict, name = ""]): TestEvent[] => {
    const { id: path, ...test } = testOf(file, name);
    const said = (parts.get(name) ?? []).join("");
    const [, source = "", line, message = ""] =
      / {4}(\S+\.go):(\d+): (.*(?:\n {8}.*)*)/.exec(said) ?? [];
    // A parent fails along with any of its subtests, which must not fail the others.
    const isOwn = !ends.some(
      ([, other, inner]) => other === "FAIL" && inner?.startsWith(`${name}/`),
    );
    const stack = line
      ? [{ file: posix.join(posix.dirname(file), source), line: Number(line) }]
      : [];
    const example = /^got:\n[\s\S]*?^want:\n[\s\S]*?(?=^(FAIL|PASS)$)/m.exec(said)?.[0];
    const failure =
      verdict === "FAIL" && isOwn
        ? ({ kind: "assertion", message: example ?? message, stack } as const)
        : undefined;
    return [
      { event: "start", id: path, test },
      { event: "end", id: path, failure, isSkipped: verdict === "SKIP" },
    ];
  });
  return [...events, { event: "done" }];
}
