// Tests for `node --test`. Those that are written for Jest run on it too.

import { posix } from "node:path";
import { escapeRegExp, fileEntry, filesOf, groupBy, type Tree } from "@goldleaf/base";
import { resultsPath } from "@goldleaf/sandbox";
import { quote } from "shlex";
import { bundledDriver, requestFile } from "./drivers.ts";
import { readEvents, type TestEvent } from "./events.ts";
import type { Framework, ProjectFiles, RunCommand } from "./framework.ts";

const isJest = ({ tree }: ProjectFiles, file: string) =>
  !filesOf(tree).get(file)?.includes("node:test");

const driver = "./.goldleaf/node-driver.cjs";

export const nodeTest: Framework = {
  name: "node",
  title: "node --test",
  language: "node",
  settings: /(^|\/)package\.json$/,
  mayHoldTests: (path, code) =>
    /\.[cm]?js$/.test(path) &&
    !path.includes("node_modules/") &&
    /^\s*(await )?(test|it|describe|suite)(\.\w+)?\s*\(/m.test(code),
  looksLikeTests: (path, code) =>
    /\.[cm]?js$/.test(path) &&
    !path.includes("node_modules/") &&
    /^\s*(await )?(test|it|describe|suite)(\.\w+)?\s*\(/m.test(code),
  needs: () => [],
  async build(project) {
    const added: Tree = new Map([[posix.normalize(driver), bundledDriver("node-driver.cjs")]]);
    if (project.testFiles.some((file) => isJest(project, file))) {
      added.set("node_modules/@jest/globals/package.json", fileEntry('{"main": "jest.cjs"}'));
      added.set("node_modules/@jest/globals/jest.cjs", bundledDriver("jest.cjs"));
    }
    return {
      program: project.programWith(added),
      unbuilt: new Map(),
      takesOneFile: true,
      batches: (tests) => [...groupBy(tests, ({ file }) => file).values()],
      command: ({ files, wanted }) => ({
        argv: [
          "node",
          "--trace-sigint",
          "--no-warnings",
          `--test-reporter=${driver}`,
          driver,
          resultsPath,
        ],
        files: requestFile({
          files,
          wanted: wanted?.map(({ id }) => id),
          isJest: isJest(project, files[0] ?? ""),
        }),
        stopSignal: "SIGINT",
        reportsLive: true,
      }),
      read: (outcome, _, run) => withSyntaxPlaces(readEvents(outcome), project, run),
    };
  },
  tryIt({ file, id: [, ...names] }, project) {
    const whole = (name: string) => quote(`^${escapeRegExp(name)}$`);
    if (isJest(project, file)) return `npx jest ${quote(file)} -t ${whole(names.join(" "))}`;
    // Node 20 matches a name without its suites, and runs a subtest only along with its parent.
    const code = `${filesOf(project.tree).get(file)}`;
    const isSuite = (name: string) =>
      new RegExp(`(describe|suite)\\(\\s*.${escapeRegExp(name)}`).test(code);
    const outermost = names.find((name, at) => at === names.length - 1 || !isSuite(name)) ?? "";
    return `node --test --test-name-pattern=${whole(outermost)} ${quote(file)}`;
  },
};

/** Node does not say where the syntax error of an imported module is, unless it is asked to check that file. */
async function withSyntaxPlaces(
  events: TestEvent[],
  { own }: ProjectFiles,
  run: RunCommand,
): Promise<TestEvent[]> {
  const failures = events.flatMap((one) =>
    one.event === "end" && one.failure?.message.startsWith("SyntaxError") && one.id.length === 1
      ? one.failure
      : [],
  );
  for (const path of failures.length > 0
    ? [...own.keys()].filter((one) => /\.[cm]?js$/.test(one))
    : []) {
    const script =
      'node --input-type=commonjs --check < "$0" 2> /dev/null || node --input-type=module --check < "$0"';
    const { stdout } = await run({ argv: ["/bin/sh", "-c", script, path] });
    const line = /^\[stdin\]:(\d+)/m.exec(stdout.toString())?.[1];
    for (const { stack, message } of line ? failures : [])
      if (stdout.includes(message)) stack.push({ file: path, line: Number(line) });
  }
  return events;
}
