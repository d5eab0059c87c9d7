import { expect, test } from "vitest";
import { folder, read, write } from "./helpers.ts";
import { grade, graded, right, shout } from "./shout-in-process.ts";
import { casesOf } from "./stand-in.ts";

const groups = [
  { name: "basic", points: 10, cases: "cases" },
  { name: "extra", points: 2, cases: "more", bonus: true },
];
const course = (more = []) =>
  folder({
    ...shout({ groups: [...groups, ...more] }),
    ...casesOf("hw/more", { x: ["x\n", "X\n"] }),
    "class/Ann Lee_1_assignsubmission_file_/main.js": right,
    "class/Bo Li_2_assignsubmission_file_/main.js":
      'return stdin.length > 2 ? stdin.toUpperCase() : ""',
  });

test("a bonus adds to the score and not to the maximum, and failing it is no failure", async () => {
  const cwd = course();
  const scoreOf = async (name) => {
    const { score, maxScore, exitCode } = await graded(cwd, [
      "check",
      "hw",
      `class/${name}_assignsubmission_file_`,
    ]);
    return [score, maxScore, exitCode];
  };
  expect(await scoreOf("Ann Lee_1")).toEqual([12, 10, 0]);
  expect(await scoreOf("Bo Li_2")).toEqual([10, 10, 0]);
});

test("Moodle would drop a grade over the maximum, so the upload caps it and says whose", async () => {
  const sheet = (ann, bo) =>
    `Identifier,Full name,Grade,Maximum Grade\nParticipant 1,Ann Lee,${ann},10\nParticipant 2,Bo Li,${bo},10\n`;
  const cwd = write(course(), { "book.csv": sheet("", "") });
  const { stderr } = await grade(cwd, [
    "class",
    "hw",
    "class",
    "--out",
    "out",
    "--gradebook",
    "book.csv",
  ]);
  expect(stderr).toMatch(/Capped.*\n.*Ann Lee \(1\): 12 is entered as 10/);
  expect(read(cwd, "out/gradebook.csv")).toBe(sheet(10, 10));
  expect(read(cwd, "out/grades.csv")).toMatch(/Ann Lee.*,12,10,/);
});

test("a manual bonus that is not marked holds no score back", async () => {
  const cwd = course([{ name: "flair", points: 1, manual: true, bonus: true }]);
  const { report } = await graded(cwd, ["class", "hw", "class", "--out", "out"]);
  expect(report.results.map(({ score, maxScore }) => [score, maxScore])).toEqual([
    [12, 10],
    [10, 10],
  ]);
});
