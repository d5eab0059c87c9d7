// Rust's own tests. Each file of tests/ is a program, and each test runs in a process of its own.

import { filesOf } from "@goldleaf/base";
import { join as joinWords } from "shlex";
import { namesIn, ownPath, readPanic, readStack, searchable } from "#languages";
import type { Frame } from "#model";
import { eachAlone, needsProgram, unbuiltIn } from "./drivers.ts";
import { ranAlone, stoppedAlone, type UnitTest } from "./events.ts";
import type { Framework, Project, ProjectFiles, Suite } from "./framework.ts";
import { nativeStack, whereEnv, whereObject } from "./native-stack.ts";

/** Cargo's arguments for the program that holds a file's tests. */
function targetOf(file: string, { tree }: ProjectFiles): string[] {
  if (file.startsWith("src/")) return tree.has("src/lib.rs") ? ["--lib"] : ["--bins"];
  return ["--test", file.split("/")[1]?.replace(/\.rs$/, "") ?? ""];
}

const programOf = (file: string, { testFiles }: ProjectFiles) =>
  `.goldleaf/tests${testFiles.indexOf(file)}`;

/** A library's program has the tests of all its modules, the solution's own too. */
function isWrittenIn(file: string, { tree }: ProjectFiles): (name: string) => boolean {
  if (!file.startsWith("src/")) return () => true;
  const module = file.replace(/^src\/|(\/mod)?\.rs$/g, "").replaceAll("/", "::");
  if (module !== "lib" && module !== "main") return (name) => name.startsWith(`${module}::`);
  // The crate's root adds nothing to its tests' names.
  const inline = namesIn(`${filesOf(tree).get(file)}`, /\bmod (\w+)\s*\{/g);
  return (name) => !name.includes("::") || inline.some((one) => name.startsWith(`${one}::`));
}

export const cargo: Framework = {
  name: "cargo",
  title: "cargo test",
  language: "rust",
  compiles: true,
  settings: /(^|\/)(Cargo\.(toml|lock)|rust-toolchain(\.toml)?|\.cargo\/.*)$/,
  mayHoldTests: (path, code) =>
    /^(tests\/[^/]+(\/main)?|src\/.*)\.rs$/.test(path) && /#\[(\w+::)?\w*test\w*[\](]/.test(code),
  looksLikeTests: (path, code) =>
    /^(tests\/[^/]+(\/main)?|src\/.*)\.rs$/.test(path) && /#\[(\w+::)?\w*test\w*[\](]/.test(code),
  needs: () => [needsProgram("cargo", "cargo"), needsProgram("cc", "gcc")],
  layOut(provided) {
    const isLaidOut = [...provided.keys()].some((path) => /^(tests|src)\//.test(path));
    const isMoved = (path: string) =>
      !isLaidOut && path.endsWith(".rs") && !path.startsWith("vendor/");
    return new Map(
      [...provided].map(([path, entry]) => [isMoved(path) ? `tests/${path}` : path, entry]),
    );
  },
  build,
  tryIt: ({ file, name }, project) =>
    `cargo test --offline ${joinWords([...targetOf(file, project), "--", "--exact", name])}`,
};

async function build(project: Project): Promise<Suite> {
  const line = `export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=1 CARGO_PROFILE_TEST_DEBUG=1 CARGO_BUILD_JOBS=2
export RUSTFLAGS="$RUSTFLAGS -A warnings -C link-arg=$PWD/.goldleaf/where.o"
build() {
  program=$1 log=.goldleaf/unbuilt/$2 && shift 2
  cargo test --offline --quiet --no-run --message-format json-render-diagnostics "$@" > .goldleaf/made 2> .goldleaf/log &&
    mv "$(sed -n 's/.*"test":true}.*"executable":"\\([^"]*\\)".*/\\1/p' .goldleaf/made | tail -n 1)" "$program" && return
  mkdir -p "$(dirname "$log")" && cp .goldleaf/log "$log"
}
${project.testFiles.map((file) => `build ${joinWords([programOf(file, project), file, ...targetOf(file, project)])}`).join("\n")}
rm -rf target/debug/deps target/debug/build target/debug/.fingerprint`;
  const program = project.programWith(await whereObject(project, "-DGOLDLEAF_RUST"), line);
  return {
    program,
    unbuilt: await unbuiltIn(program, project.testFiles),
    listing: {
      command: (file) => ({ argv: [programOf(file, project), "--list"] }),
      read(printed, file) {
        const names = namesIn(printed, /^(\S+): test$/gm).filter(isWrittenIn(file, project));
        return names.map((name) => ({ id: [file, name], file, name, class: file }));
      },
      stack: async () => [],
    },
    batches: eachAlone,
    command: ({ wanted: [test] = [] }) => ({
      argv: [programOf(test?.file ?? "", project), "--exact", test?.name ?? "", "--test-threads=1"],
      env: { ...whereEnv, RUST_BACKTRACE: "1" },
      stopSignal: "SIGTERM",
    }),
    async read(outcome, { wanted: tests = [] }, run) {
      const test = tests[0] as UnitTest;
      const printed = searchable(outcome.stdout);
      const [, passed, failed] =
        outcome.signal === null
          ? ([...printed.matchAll(/test result: \w+\. (\d+) passed; (\d+) failed/g)].at(-1) ?? [])
          : [];
      if (passed === undefined) {
        const stack = await nativeStack(outcome, "stopped", programOf(test.file, project), run);
        return /^thread .* has overflowed its stack/m.test(printed)
          ? ranAlone(test, { failure: { kind: "error", message: "a stack overflow", stack } })
          : stoppedAlone(test, withoutWrapper(stack, test));
      }
      if (failed === "0") return ranAlone(test, { isSkipped: passed === "0" });
      const said = readPanic(printed.replace(/\n\nfailures:\n +\S+\n\ntest result[\s\S]*/, ""));
      const other = /^(?:note: |Error: )(test did not panic.*|panic did not contain.*|.*)/m.exec(
        printed,
      )?.[1];
      const stack = withoutWrapper(readStack(printed), test);
      const innermost = stack
        .map(({ file }) => ownPath(file))
        .find((path) => project.tree.has(path));
      const isTests = !project.own.has(innermost ?? "");
      const message = said === undefined ? (other ?? "") : isTests ? said : `a panic (${said})`;
      return ranAlone(test, { failure: { kind: isTests ? "assertion" : "error", message, stack } });
    },
  };
}

/** Rust calls a test from a closure, which it places at the line where the test begins. */
function withoutWrapper(stack: Frame[], { file }: UnitTest): Frame[] {
  const inTest = stack.filter((frame) => ownPath(frame.file) === file);
  return inTest.length > 1 ? stack.filter((frame) => frame !== inTest.at(-1)) : stack;
}
