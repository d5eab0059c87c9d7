// Builds the programs that hold Rust's tests. Cargo says which programs a package has.

import { posix } from "node:path";
import { fileEntry, filesOf, type Tree } from "@goldleaf/base";
import { join as joinWords } from "shlex";
import { ownPath } from "#languages";
import { isUnitSource } from "./cargo-sources.ts";
import { programOf, unbuiltIn } from "./drivers.ts";
import type { Project, Suite } from "./framework.ts";
import { whereObject } from "./native-stack.ts";

export const cargoSettings = /(^|\/)(Cargo\.(toml|lock)|rust-toolchain(\.toml)?|\.cargo\/.*)$/;

interface Target {
  name: string;
  kind: string[];
  src_path: string;
  /** Whether `cargo test` builds it with tests. */
  test: boolean;
}

export async function buildCargoTests(
  project: Project,
): Promise<Required<Pick<Suite, "program" | "unbuilt" | "testFiles">>> {
  const { knownTests } = project;
  const { targets, failure } = await targetsOf(project);
  const candidates = knownTests
    ? [...new Set(knownTests.map(({ file }) => file))]
    : project.testFiles;
  const testFiles = candidates.filter((file) => failure || targetsFor(file, targets).length > 0);
  // A module may belong to any of a package's crates. The compiler lists each crate's sources in a .d file.
  const line = `export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=1 CARGO_PROFILE_TEST_DEBUG=1 CARGO_BUILD_JOBS=2
export RUSTFLAGS="$RUSTFLAGS -A warnings -C link-arg=$PWD/.goldleaf/where.o"
build() {
  program=$1 file=$2 log=.goldleaf/unbuilt/$2 && shift 2
  for target; do
    if ! cargo test --offline --quiet --no-run --message-format json-render-diagnostics "$target" > .goldleaf/made 2> .goldleaf/log; then
      mkdir -p "$(dirname "$log")" && cp .goldleaf/log "$log"
      return
    fi
    made=$(sed -n 's/.*"profile":{[^}]*"test":true}.*"executable":"\\([^"]*\\)".*/\\1/p' .goldleaf/made | tail -n 1)
    ln -f "$made" "$program"
    grep -qF "$file" "$made.d" && return
  done
  return 0
}
${testFiles.map((file) => `build ${joinWords([programOf(file, project), file, ...targetsFor(file, targets).map(optionOf)])}`).join("\n")}
rm -rf target/debug/deps target/debug/build target/debug/.fingerprint`;
  const program = project.programWith(await whereObject(project, "-DGOLDLEAF_RUST"), line);
  const unbuilt = failure ? new Map() : await unbuiltIn(program, testFiles);
  for (const file of candidates)
    if (failure || (knownTests && !testFiles.includes(file)))
      unbuilt.set(file, failure ?? `error: no crate of the package holds ${file}`);
  return { program, unbuilt, testFiles };
}

/** Cargo looks only at the manifests and at which sources exist, so a whole class shares the answer. */
async function targetsOf({ tree, own, expected, buildOnce }: Project) {
  const outline: Tree = new Map();
  for (const [path, entry] of tree) {
    const isUsual = !own.has(path) || expected.includes(path) || /^src\/(lib|main)\.rs$/.test(path);
    if (cargoSettings.test(path)) outline.set(path, entry);
    else if (isUsual && path.endsWith(".rs")) outline.set(path, fileEntry(""));
  }
  const { made, failure } = await buildOnce(
    outline,
    "cargo metadata --offline --no-deps --format-version 1 > .metadata",
  );
  if (failure !== undefined) return { targets: [], failure };
  const { packages } = JSON.parse(`${filesOf(made).get(".metadata")}`);
  const targets = (packages as { targets: Target[] }[]).flatMap((crate) => crate.targets);
  return { targets: targets.filter(({ test }) => test) };
}

/** The target whose root the file is, or else those of which it may be a module, with the library first. */
function targetsFor(file: string, targets: Target[]): Target[] {
  const rootOf = (target: Target) => ownPath(target.src_path);
  const own = targets.filter((target) => rootOf(target) === file);
  if (own.length > 0 || !isUnitSource(file)) return own;
  return targets
    .filter((target) => file.startsWith(`${posix.dirname(rootOf(target))}/`))
    .toSorted((a, b) => Number(optionOf(b) === "--lib") - Number(optionOf(a) === "--lib"));
}

const optionOf = ({ kind: [kind = ""], name }: Target) =>
  ["test", "bin", "example", "bench"].includes(kind) ? `--${kind}=${name}` : "--lib";
