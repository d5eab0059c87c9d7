// The tests are the examples in the solution's docstrings. Each docstring is copied into a file of its
// own, so that a student's docstrings have no effect.

import { fileEntry, filesOf, GraderError, type Tree } from "@goldleaf/base";
import { join as joinWords, quote } from "shlex";
import { codeOf } from "#languages";
import { driversOf } from "./drivers.ts";
import type { Framework } from "./framework.ts";
import { pythonCalls } from "./python-calls.ts";
import { pythonImpostors } from "./python-libraries.ts";
import { exportPythonPath, resultsOfUnittest } from "./python-plain.ts";
import { python3, pythonSuite } from "./python-suite.ts";

/**
 * `python3 -m doctest` stops at the first file that fails, so doctest's suite for unittest runs the files.
 * What a module prints as it is imported is no part of an example, so `prepare` imports it beforehand.
 */
const plainScript = `
import doctest, random, sys, unittest
def prepare(test):
    first = [e for e in test.examples[:1] if e.source.startswith(("import ", "from ")) and not (e.want or e.options)]
    for example in first: exec(example.source, {})
    if {e.options.get(doctest.SKIP) for e in test.examples[len(first):]} == {True}: raise unittest.SkipTest()
random.seed(0)
suite = doctest.DocFileSuite(*sys.argv[1:], module_relative=False, setUp=prepare, globs={"__name__": "__main__"})
unittest.TextTestRunner(verbosity=2, buffer=True).run(suite)
`;

export const doctest: Framework = {
  name: "doctest",
  title: "doctest",
  language: "python",
  calls: pythonCalls,
  impostors: pythonImpostors("doctest"),
  // The expected output of a program may have such prompts too, so the file's ending counts.
  mayHoldTests: (path, code) =>
    /\.(te?xt|rst|md|markdown|(doc)?test)$/.test(path) && /^\s*>>>/m.test(code),
  looksLikeTests: (path, code) => /\.(txt|rst|md|doctest)$/.test(path) && /^\s*>>> /m.test(code),
  needs: () => [python3],
  async testsFrom(solution, buildOnce) {
    const modules = [...filesOf(solution)]
      .filter(([path]) => /\.(py|ipynb)$/.test(path))
      .map(([path, bytes]) => [path.replace(/\.ipynb$/, ".py"), codeOf(path, bytes)] as const)
      .filter(([, code]) => code.includes(">>>"));
    const source: Tree = new Map([
      ...modules.map(([path, code]) => [path, fileEntry(code)] as const),
      ...driversOf("python"),
    ]);
    const { made, failure } = await buildOnce(
      source,
      `python3 -I .goldleaf/goldleaf_examples.py ${joinWords(modules.map(([path]) => path))}`,
    );
    if (failure !== undefined)
      throw new GraderError(`the solution's docstrings cannot be read:\n${failure}`);
    return new Map([...made].filter(([, { kind }]) => kind === "file"));
  },
  async build(project) {
    const { own, groupFiles } = project;
    const modules = [...own.keys()]
      .filter((path) => /\.(py|ipynb)$/.test(path))
      .map((path) => path.replace(/(\/__init__)?\.\w+$/, "").replaceAll("/", "."));
    return pythonSuite(project, "doctest", { modules, groupFiles });
  },
  plain: (project) => ({
    line: `${exportPythonPath(project)}python3 -c '${plainScript}' ${joinWords(project.testFiles)} 2> {results}`,
    advice:
      "The files in doctests/ are made from the solution's docstrings. Take them from the students' copy, and put them in the group's `provide`.",
    keyOf: ({ file }) => file,
    resultsIn: resultsOfUnittest,
  }),
  tryIt: ({ file }) => `python3 -m doctest ${quote(file)}`,
};
