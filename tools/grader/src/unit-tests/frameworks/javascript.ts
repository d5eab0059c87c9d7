// `tests: node` and `tests: jest`. Under either name, a file runs with the tool that it is written for.

import { filesOf, groupBy, type Tree } from "@goldleaf/base";
import type { Framework, PlainCommand, ProjectFiles } from "./framework.ts";
import { givenFiles, hasTestCalls, isScript, sortFiles, usesNodeTest } from "./javascript-files.ts";
import { apartFromSuites } from "./javascript-runner.ts";
import { jestNeed, jestRunner } from "./jest.ts";
import { jestSettings, withDefaultBabel, withOwnImports } from "./jest-settings.ts";
import { nodeRunner } from "./node-test.ts";

function javaScriptFramework(name: "node" | "jest", title: string): Framework {
  const sortAll = (files: ReturnType<typeof filesOf>) =>
    sortFiles(files, [...files.keys()].filter(isScript), name === "jest");

  function runnersOf(project: ProjectFiles) {
    const files = sortFiles(givenFiles(project), project.testFiles, name === "jest");
    const [node, jest] = [nodeRunner(project, files), jestRunner(project, files)];
    const runnerOf = (file = "") => (files.forJest.includes(file) ? jest : node);
    return { ...files, runnerOf, used: [node, jest].filter(({ files }) => files.length > 0) };
  }

  return {
    name,
    title,
    language: "node",
    settings: jestSettings,
    setsAside: /(^|\/)(node_modules|__mocks__|__snapshots__)\/|\.snap$/,
    keepsOfSettings: withOwnImports,
    mayHoldTests: isScript,
    looksLikeTests: (path, code) =>
      isScript(path) && hasTestCalls(code) && (name === "node" || !usesNodeTest(code)),
    needs: (provided) =>
      sortAll(provided).forJest.length > 0 && !provided.has("node_modules/jest/package.json")
        ? [jestNeed]
        : [],
    layOut(provided, shared) {
      const all = filesOf(new Map([...shared, ...provided]));
      return sortAll(all).forJest.length > 0 ? withDefaultBabel(provided, all) : provided;
    },
    async build(project) {
      const { forNode, forJest, runnerOf, used } = runnersOf(project);
      const drivers: Tree = new Map(used.flatMap((runner) => runner.drivers()));
      return {
        program: project.programWith(drivers),
        unbuilt: new Map(),
        // Jest's files share one process, because Jest is slow to start and isolates the files itself.
        fileBatches: [...forNode.map((file) => [file]), ...(forJest.length > 0 ? [forJest] : [])],
        batches: (tests) => [
          ...groupBy(tests, ({ file }) => (forJest.includes(file) ? "" : file)).values(),
        ],
        command: (request) => runnerOf(request.files[0]).command(request),
        async read(outcome, request, run) {
          const events = await runnerOf(request.files[0]).read(outcome, request, run);
          return request.wanted ? events : apartFromSuites(events);
        },
      };
    },
    plain(project): PlainCommand {
      const { runnerOf, used } = runnersOf(project);
      const target = (file: string) => (used.length > 1 ? `{results}/${file}` : "{results}");
      return {
        line: used.map(({ plain }) => plain.line(target(plain.fileName))).join("; "),
        advice: used.find(({ plain }) => plain.advice)?.plain.advice,
        keyOf: (test) => runnerOf(test.file).plain.keyOf(test),
        resultsIn: (reported) => used.flatMap(({ plain }) => plain.resultsIn(reported)),
      };
    },
    tryIt: (test, project) => runnersOf(project).runnerOf(test.file).tryIt(test),
  };
}

export const jest = javaScriptFramework("jest", "Jest");
export const nodeTest = javaScriptFramework("node", "node --test");
