// The tests are the examples in the solution's docstrings. They are taken out into files, a docstring
// each, so that a student's own docstrings count for nothing.

import { fileEntry, filesOf, GraderError, type Tree } from "@goldleaf/base";
import { join as joinWords, quote } from "shlex";
import { codeOf } from "#languages";
import { driversOf } from "./drivers.ts";
import type { Framework } from "./framework.ts";
import { pythonCalls } from "./python-calls.ts";
import { python3, pythonSuite } from "./python-suite.ts";

export const doctest: Framework = {
  name: "doctest",
  title: "doctest",
  language: "python",
  calls: pythonCalls,
  mayHoldTests: (path, code) => /\.(txt|rst|md|doctest)$/.test(path) && /^\s*>>> /m.test(code),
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
  build: async (project) => pythonSuite(project, "doctest"),
  tryIt: ({ file }) => `python3 -m doctest ${quote(file)}`,
};
