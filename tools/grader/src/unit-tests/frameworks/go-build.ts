// Builds a program of tests for each Go package that has provided tests.

import { posix } from "node:path";
import { filesOf } from "@goldleaf/base";
import { join as joinWords } from "shlex";
import { warmGoCache } from "#languages";
import { driversOf, unbuiltIn } from "./drivers.ts";
import type { Project, ProjectFiles } from "./framework.ts";

const overlay = "-overlay .goldleaf/overlay.json";

/**
 * A package's test files are compiled together, so the files that the errors name are removed until the
 * rest builds.
 */
const buildPackage = String.raw`errors_in() {
  awk -v file="$1:" -v top="$PWD/" '
    /^[^ \t]/ { isOfFile = index(" " $0, " " file) || index(" " $0, " ./" file) || index($0, top file) }
    isOfFile' "$2"
}
build() {
  program=$1 folder=$2 && shift 2
  rm -f .goldleaf/first
  until go test -c -vet=off -gcflags=-e -ldflags=-w ${overlay} -o "$program" "./$folder" > .goldleaf/log 2>&1; do
    [ -e .goldleaf/first ] || cp .goldleaf/log .goldleaf/first
    grep '^[^ :]*\.go:[0-9]' .goldleaf/log | grep -qv '^[^ :]*_test\.go:' && isOwn=yes || isOwn=
    grep -q '_test\.go:[0-9]' .goldleaf/log || isOwn=yes
    taken=
    for file; do
      [ -e "$file" ] && { [ -n "$isOwn" ] || [ -n "$(errors_in "$file" .goldleaf/log)" ]; } || continue
      mkdir -p ".goldleaf/unbuilt/$folder" && rm "$file" && taken=yes
      { [ -z "$isOwn" ] && errors_in "$file" .goldleaf/first | grep . || grep -v '_test\.go:' .goldleaf/first | grep '\.go:' || cat .goldleaf/first; } > ".goldleaf/unbuilt/$file"
    done
    [ -z "$isOwn" ] && [ -n "$taken" ] || break
  done
}`;

export const testingPackages = "testing testing/internal/testdeps";

export const needModule = "{ [ -e go.mod ] || [ -e go.work ] || go mod init work 2> /dev/null; }";

export const foldersOf = (files: string[]): string[] => [...new Set(files.map(posix.dirname))];

export const programOfPackage = (folder: string, { testFiles }: ProjectFiles): string =>
  `.goldleaf/tests${foldersOf(testFiles).indexOf(folder)}`;

export async function buildGo(project: Project) {
  const { testFiles, knownTests, own } = project;
  const patchLibrary = `${filesOf(driversOf("go")).get(".goldleaf/overlay.sh")}`;
  // Once the tests are known, Go need not be asked again which files its build constraints leave out.
  const folders = foldersOf(knownTests?.map(({ file }) => file) ?? testFiles);
  const listIgnored = (folder: string) =>
    `${joinWords(["go", "list", "-e", "-f", `{{range .IgnoredGoFiles}}${folder}/{{println .}}{{end}}`, `./${folder}`])} >> .goldleaf/ignored`;
  const line = [
    patchLibrary,
    needModule,
    joinWords(["rm", "-f", "--", ...[...own.keys()].filter((path) => path.endsWith("_test.go"))]),
    ...(knownTests ? [] : folders.map(listIgnored)),
    buildPackage,
    ...folders.map((folder) =>
      joinWords([
        "build",
        programOfPackage(folder, project),
        folder,
        ...testFiles.filter((file) => posix.dirname(file) === folder),
      ]),
    ),
  ].join("\n");
  const warmUp = `${patchLibrary}\n${warmGoCache(overlay, testingPackages)}`;
  const program = project.programWith(new Map(), line, warmUp);
  const listed = filesOf((await program.build()).tree).get(".goldleaf/ignored");
  const ignored = (listed?.toString() ?? "").split("\n").map(posix.normalize);
  const built = testFiles.filter((file) => !ignored.includes(file));
  return { program, ignored, unbuilt: await unbuiltIn(program, built) };
}
