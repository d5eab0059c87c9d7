// Rust's own tests. Each target of Cargo's is a program, and each test runs in a process of its own.

import { filesOf, type Tree } from "@goldleaf/base";
import { workFolder } from "@goldleaf/sandbox";
import { join as joinWords } from "shlex";
import { namesIn, ownPath, readPanic, readStack, searchable } from "#languages";
import type { Frame } from "#model";
import { buildCargoTests, cargoSettings } from "./cargo-build.ts";
import { withOwnCrates } from "./cargo-own-crates.ts";
import { cargoPlain } from "./cargo-plain.ts";
import { isUnitSource, likelyTargets, modulePrefixes, sourceOfUnitTest } from "./cargo-sources.ts";
import { eachAlone, needsProgram, programOf } from "./drivers.ts";
import { ranAlone, stoppedAlone, type UnitTest } from "./events.ts";
import type { Command, Framework, Project, ProjectFiles, Suite } from "./framework.ts";
import { nativeStack, whereEnv } from "./native-stack.ts";

export const cargo: Framework = {
  name: "cargo",
  title: "cargo test",
  language: "rust",
  compiles: true,
  settings: cargoSettings,
  keepsOfSettings: withOwnCrates,
  // Cargo runs a build script without being told to.
  impostors: async ({ extra }) => [...extra.keys()].filter((path) => path === "build.rs"),
  // Looking in src/ builds the solution's own unit tests too, which need not compile.
  mayHoldTests: (path, code) =>
    path.endsWith(".rs") && (!isUnitSource(path) || /test/i.test(path + code)),
  looksLikeTests: (path, code) =>
    /^(tests\/[^/]+(\/main)?|src\/.*)\.rs$/.test(path) && /#\[(\w+::)?\w*test\w*[\](]/.test(code),
  needs: () => [needsProgram("cargo", "cargo"), needsProgram("cc", "gcc")],
  layOut,
  build,
  plain: cargoPlain,
  tryIt: ({ file, name }, project) =>
    `cargo test --offline ${joinWords([...likelyTargets(file, project).flat(), "--", "--exact", name])}`,
};

/** An instructor may provide test files without the folder tests/, and they are then moved into it. */
function layOut(provided: Tree): Tree {
  const paths = [...provided.keys()];
  const manifest = `${filesOf(provided).get("Cargo.toml")}`;
  const isLoose = (path: string) =>
    /^[^/]+(\/main)?\.rs$/.test(path) && !manifest.includes(`"${path}"`);
  if (paths.some((path) => /^(tests|src)\//.test(path)) || !paths.some(isLoose)) return provided;
  const isMoved = (path: string) => path.endsWith(".rs") && !path.startsWith("vendor/");
  return new Map(
    [...provided].map(([path, entry]) => [isMoved(path) ? `tests/${path}` : path, entry]),
  );
}

/** The names of a file's tests. A crate's program has those of all its modules, the solution's own too. */
function namesListed(printed: string, file: string, project: ProjectFiles): string[] {
  // A target with `harness = false` has no tests to list. It goes by its file's name, and is skipped.
  if (!/^\d+ tests?, \d+ benchmarks?$/m.test(printed)) return project.knownTests ? [] : [file];
  const names = namesIn(printed, /^(\S+): test$/gm);
  if (!isUnitSource(file)) return names;
  const prefixes = modulePrefixes(project);
  const root = prefixes.get(file) === "" ? file : "";
  return names.filter((name) => sourceOfUnitTest(name, root, prefixes) === file);
}

async function build(project: Project): Promise<Suite> {
  const commandFor = ({ file, name }: UnitTest, env = {}): Command => ({
    argv: [
      "env",
      `CARGO_MANIFEST_DIR=${workFolder}`,
      programOf(file, project),
      "--exact",
      name,
      "--test-threads=1",
    ],
    env: { ...whereEnv, ...env },
    stopSignal: "SIGTERM",
  });
  return {
    ...(await buildCargoTests(project)),
    listing: {
      command: (file) => ({ argv: [programOf(file, project), "--list"] }),
      read: (printed, file) =>
        namesListed(printed, file, project).map((name) => ({
          id: [file, name],
          file,
          name,
          class: file,
        })),
      stack: async () => [],
    },
    batches: eachAlone,
    command: ({ wanted = [] }) => commandFor(wanted[0] as UnitTest),
    async read(outcome, { wanted: tests = [], wantsVerdictsOnly }, run) {
      const test = tests[0] as UnitTest;
      if (test.name === test.file) return ranAlone(test, { isSkipped: true });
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
      // Printing a stack takes far longer than most tests, so a failed test is run again to get one.
      const traced = wantsVerdictsOnly
        ? outcome
        : await run(commandFor(test, { RUST_BACKTRACE: "1" }));
      const stack = withoutWrapper(readStack(searchable(traced.stdout)), test);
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
