import { quote } from "shlex";
import { entryPoint, patternsFor } from "./entry-point.ts";
import type { Language } from "./language.ts";
import { missingIn, namesIn } from "./logs.ts";
import { framesIn } from "./own-frames.ts";

/**
 * Go compiles its own library on first use, which takes many seconds. So a build finds a cache of it
 * in its folder, and moves that out of the way. Go would empty a cache that seems this old, unless
 * trim.txt says that it has just done so.
 */
const script = (
  path: string,
) => `export GOCACHE="\${GOCACHE:-$TMPDIR/go-cache}" GOPROXY="\${GOPROXY:-off}"
export GOTOOLCHAIN=local CGO_ENABLED="\${CGO_ENABLED:-0}" GOMAXPROCS="\${GOMAXPROCS:-4}" XDG_CONFIG_HOME="$TMPDIR/config"
mkdir -p "$XDG_CONFIG_HOME/go/telemetry" && echo off > "$XDG_CONFIG_HOME/go/telemetry/mode"
if [ -d .go-cache ] && [ ! -e "$GOCACHE" ]; then mv .go-cache "$GOCACHE" && date +%s > "$GOCACHE/trim.txt"; fi
exec ${quote(path)} "$@"`;

/**
 * Makes a shell line that compiles the commonest packages of Go's library, and `more`, into the cache
 * folder that `script` looks for.
 */
export const warmGoCache = (options = "", more = ""): string =>
  `go build ${options} bufio bytes errors fmt io log math math/rand os regexp sort strconv strings sync time unicode ${more} &&
{ go build ${options} maps slices 2> /dev/null; mv "$(go env GOCACHE)" .go-cache; }`;

const build = (sources: string) => `go build -o main ${sources}`;

const withoutText = (code: string) =>
  code.replace(/\/\*[\s\S]*?(\*\/|$)|\/\/.*|`[^`]*`|"(\\.|[^"\\\n])*"/g, " ");

export const go: Language = {
  name: "go",
  title: "Go",
  endings: [".go"],
  defaults: {
    mainFile: "main.go",
    build,
    run: "./main",
    commandsFor(files) {
      const main = entryPoint(files, /\.go$/, /^func main\s*\(/m);
      return main === undefined ? undefined : { build: build(patternsFor([main])), run: "./main" };
    },
    ignore: [],
    seconds: 2,
    codes: ["go"],
  },
  findToolchain: '[ "$(command -v go)" != /usr/bin/go ] && GOTOOLCHAIN=local go env GOROOT',
  warmUp: warmGoCache(),
  usualTools: ["go"],
  modulesUsed: (code) => [...new Set(withoutText(code).match(/\w+/g))],
  namesDeclared: (code) => [
    ...namesIn(code, /^(?:func|type|var|const) +(?!(?:init|main|_)\b)(\w+)/gm),
    ...[...code.matchAll(/^func \((?:\w+ )?\*?(\w+)[^)]*\) (\w+)/gm)].map(
      ([, type, name]) => `${type}.${name}`,
    ),
    ...namesIn(code, /^(?:type|var|const) \(([^)]*)/gm).flatMap((block) =>
      namesIn(block, /^\t(\w+)/gm),
    ),
  ],
  manifests: ["go.mod"],
  loadParser: async () => (await import("@lezer/go")).parser,
  wrapper: { names: /^go$/, script },
  howToExit: "Look for an `os.Exit` with another number than 0.",
  readError(stderr) {
    const line = /^(panic|fatal error): .*/m
      .exec(stderr)?.[0]
      .replace(/^(.*?): (.*?)( \[recovered.*)?$/, "a $1 ($2)");
    if (line === undefined || !/^goroutine \d+ /m.test(stderr)) return undefined;
    return { line, kind: line.includes("out of memory") ? "out-of-memory" : "exception" };
  },
  readStack: (output) =>
    framesIn(output, /^(?:\S*\.(?<name>\w+)\(.*|.*)\n\t(?<file>\S+\.go):(?<line>\d+)/gm),
  interrupt: { signal: "QUIT" },
  absentPackage:
    /(?:no required module provides package|cannot find package|module providing package) "?([\w./-]*\w)/g,
  readMissing: (output) =>
    missingIn(output, "library", /no required module provides package (?<name>[\w./-]+)/g),
  readUnparsed: (output) => namesIn(output, /^(?:\.\/)?(\S+\.go):\d+:\d+: /gm),
  encodingError: /invalid UTF-8 encoding|unexpected NUL/,
  missingName: [/: undefined: (?:\w+\.)?(?<name>\w+)/, /has no field or method (?<name>\w+)/],
  wrongSignature: [
    /(?:(?:too many|not enough) arguments in call|in argument) to (?:\w+\.)*(?<name>\w+)/,
    /assignment mismatch: .* but (?:\w+\.)*(?<name>\w+) returns/,
  ],
  offline: {
    fails:
      /GOPROXY=off|no required module provides|missing go\.sum entry|updates to go\.mod needed/,
    advice:
      "There is no network while grading. Run `go mod vendor` where there is one, and put vendor/, go.mod and go.sum among the provided files",
  },
  packages: { go: "golang-go" },
};
