// Runs the files that are written for Jest, with the assignment's own Jest or else the system's.

import { join as joinWords } from "shlex";
import { bundledDriver } from "./drivers.ts";
import type { Need, ProjectFiles, RunRequest } from "./framework.ts";
import type { JavaScriptFiles } from "./javascript-files.ts";
import {
  driverCommand,
  type JavaScriptRunner,
  namesOfTest,
  patternOf,
} from "./javascript-runner.ts";
import { readJestRun } from "./jest-run.ts";
import { jestOptions } from "./jest-settings.ts";

export const jestNeed: Need = {
  name: "Jest",
  probe: "command -v jest",
  // Debian's package needs Debian's own Node.
  install: "npm install --global jest@29",
  advice: "Or run `npm install jest` in the folder of assignment.yaml.",
  // A Node from nvm or the like has its global packages in its own folder.
  findToolchain: `jest=$(command -v jest) && home=\${jest%/bin/jest} && [ -x "$home/bin/node" ] &&
    [ -d "$home/lib/node_modules/jest" ] && echo "$home"`,
};

/** Jest transforms no file in a folder of this name. */
const hooks = ".goldleaf/node_modules";
const hookFlags = [
  `--testRunner=./${hooks}/jest-runner.cjs`,
  `--reporters=./${hooks}/jest-reporter.cjs`,
  "--bail=0",
];
const runFlags = "--ci --runInBand --silent --forceExit --no-watchman --no-coverage".split(" ");

const localJest = "node_modules/jest/bin/jest.js";

export function jestRunner(project: ProjectFiles, sorted: JavaScriptFiles): JavaScriptRunner {
  const { files, flags, nodeOptions, usesDefaultBabel } = jestOptions(project.tree, sorted);
  const isLocal = project.tree.has(localJest) || project.tree.get("node_modules")?.kind === "link";
  const jest = isLocal ? `node ${localJest}` : "jest";
  const env = (options: string[]) =>
    options.length > 0 ? `NODE_OPTIONS="${options.join(" ")} $NODE_OPTIONS" ` : "";
  const words = (more: string[], paths: string[]) =>
    joinWords([...more, ...flags, "--runTestsByPath", ...paths]);

  const command = (request: RunRequest, more?: object) => {
    const paths = files.filter((path) => request.files.includes(path));
    const start = `${env(["--trace-sigint", ...nodeOptions])}exec ${jest}`;
    const all = [...runFlags, "--passWithNoTests", ...hookFlags];
    return driverCommand(`${start} ${words(all, paths)}`, request, more);
  };
  const keyOf = (file: string | undefined, names: (string | undefined)[]) =>
    [file, ...names.filter(Boolean)].join(" > ");

  return {
    files,
    drivers: () =>
      (["jest-runner.cjs", "jest-reporter.cjs"] as const).map((name) => [
        `${hooks}/${name}`,
        bundledDriver(name),
      ]),
    command,
    read: (outcome, request, run) =>
      readJestRun(outcome, request, run, { project, sorted, command }),
    plain: {
      fileName: "jest.json",
      line: (results) =>
        `${env(nodeOptions)}${jest} --json --outputFile=${results} ${words(runFlags, files)}`,
      advice: usesDefaultBabel
        ? "If the files are ES modules, that line needs your own configuration of Babel among the provided files."
        : undefined,
      keyOf: (test) => keyOf(test.file, namesOfTest(test)),
      // The failure of a file as a whole has no name.
      resultsIn: (reported) =>
        reported
          .filter((test) => test.class && test.name !== "")
          .map((test) => ({ ...test, key: keyOf(test.class, [test.suite, test.name]) })),
    },
    tryIt(test) {
      // The test's own name may contain " > ", which also separates the names of suites.
      const suites = namesOfTest(test).slice(0, -test.name.split(" > ").length);
      const pattern = patternOf([...suites, test.name].join(" "));
      const start = project.tree.has(localJest) ? jest : "npx jest";
      return `${env(nodeOptions)}${start} ${joinWords([test.file, "--forceExit", ...flags])} -t ${pattern}`;
    },
  };
}
