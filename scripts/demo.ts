// `pnpm demo`: a few of the card game's examples, graded as a class with only the visible cases.
import { pathToFileURL } from "node:url";
import { $, fs, path, YAML } from "zx";
import type { Report } from "../tools/grader/src/model/report.ts";
import { writeExamples } from "./lib/examples.ts";
import { build, programPath, root } from "./lib/repo.ts";

const students = ["correct", "far-successor-loses-child", "last-node-never-removed"];
const beyond = "beyond the cases";

await build();
const at = (...parts: string[]) => path.join(root, "demo", ...parts);
const cardGame = (name: string) => path.join(root, "fixtures/card-game", name);
fs.removeSync(at());
writeExamples(at("submissions"), students);
fs.copySync(cardGame("cases/visible"), at("card-game/cases"));
const assignment = {
  ...YAML.parse(fs.readFileSync(cardGame("assignment.yaml"), "utf8")),
  groups: [
    { name: "output", points: 10, cases: "cases" },
    { name: beyond, points: 0, vary: "cases", count: 40 },
  ],
};
fs.writeFileSync(at("card-game/assignment.yaml"), YAML.stringify(assignment));

// The examples are our own, so they may run without bubblewrap where there is none.
const sandbox = await $({ nothrow: true, quiet: true })`bwrap --unshare-all --bind / / true`;
const flags = ["--out", at("grades"), "--seed", "demo", ...(sandbox.ok ? [] : ["--no-sandbox"])];
const { exitCode } = await $({
  stdio: "inherit",
  nothrow: true,
})`node ${programPath("grade")} class ${at("card-game")} ${at("submissions")} ${flags}`;
if (exitCode !== 0) process.exit(exitCode ?? 1);

const { results } = fs.readJsonSync(at("grades/report.json")) as Report;
const caught = results.find(
  ({ score, maxScore, checks }) =>
    score === maxScore &&
    checks.some(({ group, status }) => group === beyond && status !== "passed"),
);
console.log(`\nThe class's page:\n  ${pathToFileURL(at("grades/index.html"))}`);
if (caught) {
  const page = pathToFileURL(at("grades/feedback", `${caught.submission}.html`));
  console.log(`A program that passes every case, and the bug that was found in it:\n  ${page}`);
}
