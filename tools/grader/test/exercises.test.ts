// With VARY_SEEDS=20, this is the measurement in docs/contributing/benchmarks.md.
import { expect, test } from "vitest";
import { exercises } from "./exercises.ts";
import { folder, under } from "./helpers.ts";
import { classWith } from "./stand-in.ts";

const seeds = Array.from({ length: Number(process.env.VARY_SEEDS ?? 1) }, (_, at) => `${at + 1}`);

const call = (code, { stdin = "", files }) => new Function("stdin", "files", code)(stdin, files);

function assignmentOf({ cases, solution }) {
  const folders = cases.map((given, index) => {
    const isStdin = typeof given === "string";
    const golden = call(solution, isStdin ? { stdin: given } : { files: given });
    const inputs = isStdin ? { stdin: given } : given;
    return under(`cases/${index}`, { ...inputs, "expected/stdout": golden });
  });
  return folder({
    "assignment.yaml": `version: 1
solution: solution
submission: { run: js main.js }
groups:
  - { name: cases, points: 10, cases: cases }
  - { name: beyond, points: 0, vary: cases, review: false }
`,
    "solution/main.js": solution,
    ...Object.assign({}, ...folders),
  });
}

/** Right on every legal input. On any other, it crashes. */
const strict = ({ isLegal, solution }) =>
  `if (!(() => { ${isLegal} })()) return { signal: "SIGSEGV" }; ${solution}`;

test.for(Object.entries(exercises))(
  "%s: vary finds the planted bugs, and shows only legal inputs",
  { timeout: 60_000 * seeds.length },
  async ([title, exercise]) => {
    const { solution, bugs, isLegal } = exercise;
    const buggy = Object.entries(bugs).map(([name, edit]) => [name, solution.replace(...edit)]);
    const students = Object.fromEntries(
      [["strict", strict(exercise)], ...buggy].map(([name, code]) => [name, { "main.js": code }]),
    );
    const dir = assignmentOf(exercise);
    const missed = [];
    for (const seed of seeds) {
      const { json } = await classWith(dir, students, { seed });
      for (const { submission, score, checks } of json.results) {
        const { status, counterexample, evidence } = checks.at(-1);
        expect(score, submission).toBe(10);
        if (submission === "strict") expect(status, JSON.stringify(evidence)).toBe("passed");
        else if (status === "passed") missed.push(submission);
        else expect(call(isLegal, counterexample), JSON.stringify(counterexample)).toBe(true);
      }
    }
    const planted = buggy.length * seeds.length;
    if (seeds.length > 1) console.log(`${title}: ${planted - missed.length} of ${planted}`, missed);
    expect(missed.length, `${missed}`).toBeLessThanOrEqual(planted / 6);
  },
);
