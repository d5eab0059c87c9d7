// The `grade`, `graded` and `shout` of helpers.ts, for tests that start no process.
import { shout as shoutInShell } from "./helpers.ts";
import { gradeInProcess } from "./in-process.ts";
import { upper } from "./stand-in.ts";

export const grade = gradeInProcess;

/** The first result of the JSON report, with the exit status and the whole report. */
export async function graded(cwd, args) {
  const { stdout, stderr, exitCode } = await grade(cwd, [...args, "--json"]);
  if (stdout === "") throw new Error(stderr);
  const report = JSON.parse(stdout);
  return { ...report.results[0], report, exitCode, stderr };
}

export const right = upper;
export const wrong = "return stdin";

/** In hw/: main.js must return its stdin in capitals. `config` adds to assignment.yaml. */
export const shout = ({ submission, ...config } = {}, words = undefined) => ({
  ...shoutInShell(
    {
      reference: "js {assignment}/ref",
      submission: { run: "js main.js", ...submission },
      ...config,
    },
    words,
  ),
  "hw/ref": right,
});
