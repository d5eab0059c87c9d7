// The plain command of Rust. It names the provided files' programs, since `cargo test` by itself would
// also run the student's own tests and the doc-tests.

import { join as joinWords } from "shlex";
import { isUnitSource, likelyTargets, modulePrefixes, sourceOfUnitTest } from "./cargo-sources.ts";
import type { PlainCommand, ProjectFiles } from "./framework.ts";

export function cargoPlain(project: ProjectFiles): PlainCommand {
  const { testFiles } = project;
  const prefixes = modulePrefixes(project);
  /**
   * The names of the tests in a crate's root have no common prefix, so for a root the student's modules
   * are skipped instead.
   */
  function filtersFor(file: string): string[] {
    const prefix = prefixes.get(file);
    if (prefix !== "") return prefix ? [prefix] : [];
    return [...prefixes].flatMap(([path, other]) =>
      other && project.own.has(path) ? ["--skip", other] : [],
    );
  }
  const commands = testFiles.flatMap((file) =>
    likelyTargets(file, project).map(
      (target) =>
        `cargo test --offline --jobs 2 ${joinWords([...target, "--", "--test-threads=1", ...filtersFor(file)])} >> {results} 2>&1`,
    ),
  );
  return {
    line: [...new Set(commands)].join("\n"),
    keyOf: ({ file, name }) => `${file} ${name}`,
    resultsIn: (reported) =>
      reported.flatMap((test) => {
        const { name, class: root = "" } = test;
        const file = isUnitSource(root) ? sourceOfUnitTest(name, root, prefixes) : root;
        return project.own.has(file) ? [] : { ...test, key: `${file} ${name}` };
      }),
  };
}
