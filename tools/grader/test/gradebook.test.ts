import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fillGradebook } from "../src/lms/fill-gradebook.ts";
import { readGradebook } from "../src/lms/read-gradebook.ts";
import { folder } from "./helpers.ts";
import { grade, right, shout } from "./shout-in-process.ts";

function fill(content, results, column, options) {
  const file = join(folder({ "book.csv": content }), "book.csv");
  const book = readGradebook(file, { column, titles: ["Stacks"], maxScore: 10, warn() {} });
  const filled = fillGradebook(book, results, options);
  return { ...filled, bytes: filled.uploads[0].bytes };
}

const canvas = (
  ann,
  bo,
  zoe = "3",
) => `Student,ID,SIS User ID,SIS Login ID,Section,Quiz (1),Stacks (77),Final Score
,,,,,,Manual Posting,
    Points Possible,,,,,5,10,(read only)
"Lee, Ann",11,004417,ann@example.edu,"A ""x""",=1+1,${ann},50
"Lee, Ann",12,4502,bo@example.edu,A,4,${bo},60
"Müller, Zoë",13,4610,zoe,A,4,${zoe},70
`;
const upload = (ann, bo, zoe = "3") => `Student,ID,SIS User ID,SIS Login ID,Section,Stacks (77)
Points Possible,,,,,10
"Lee, Ann",11,004417,ann@example.edu,"A ""x""",${ann}
"Lee, Ann",12,4502,bo@example.edu,A,${bo}
"Müller, Zoë",13,4610,zoe,A,${zoe}
`;

const named = (submission, score) => {
  const lists = { checks: [], groups: [], notes: [], missingFiles: [] };
  return { submission, score, maxScore: 10, visible: {}, ...lists };
};
const from = (source, score, ...people) => ({ ...named(`s${score}`, score), source, people });

const semicolons = (text) =>
  text.replace(/"[^"]*"|,/g, (part) => (part === "," ? ";" : part)).replace("7.5", "7,5");

test.each([
  ["as downloaded", (text) => Buffer.from(text)],
  ["with a mark and CRLF", (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`)],
  ["in a Windows code page, with no last newline", (text) => Buffer.from(text.trimEnd(), "latin1")],
  ["with semicolons and decimal commas", (text) => Buffer.from(`sep=;\n${semicolons(text)};;;\n`)],
  [
    "as UTF-16 with tabs",
    (text) =>
      Buffer.from(
        `\uFEFF${semicolons(text).replaceAll(";", "\t").replace("7,5", "7.5")}`,
        "utf16le",
      ),
  ],
  ["with decimals on its ids", (text) => Buffer.from(text.replace(",11,", ",11.0,"))],
  ["under a title", (text) => Buffer.from(`Grades\n\n${text}`)],
])("fills Canvas's gradebook %s, and writes only who and our column", (form, saved) => {
  const results = [from("canvas", 7.5, { id: "11" }), from("canvas", 0, { id: "12" })];
  const { bytes, unmatched } = fill(saved(canvas("", "9")), results);
  const wanted = upload("7.5", "0");
  const inSemicolons = semicolons(wanted).replace(/^"(.+?)"/gm, "$1");
  expect(bytes.toString()).toBe(form.includes("semicolons") ? inSemicolons : wanted);
  expect(unmatched).toEqual(["Student Müller, Zoë (13): no submission"]);
});

test("Gradescope's partners all get the grade, by id or by address", () => {
  const pair = from(
    "gradescope",
    8,
    { id: "4417" },
    { email: "BO@example.edu" },
    { name: "Guest" },
  );
  const { bytes, unmatched } = fill(canvas("", ""), [pair, named("zoe", 6)]);
  expect(bytes.toString()).toBe(upload("8", "8", "6"));
  expect(unmatched).toEqual(["Submission s8 (Guest): fits no student"]);
});

test.each([
  ["a name alone", [from("gradescope", 1, { name: "Zoë Müller" })], "fits no student"],
  ["another LMS's id", [from("moodle", 1, { id: "11" })], "fits no student"],
  [
    "an id and an address that disagree",
    [from("gradescope", 1, { id: "4417", email: "zoe" })],
    "more than one student",
  ],
  [
    "two submissions",
    [1, 2].map((n) => from("gradescope", n, { id: "4417" })),
    "more than one submission",
  ],
  [
    "a folder and a zip",
    ["zoe", "zoe (2)"].map((submission) => named(submission, 1)),
    "more than one submission",
  ],
  ["a blank score", [from("canvas", null, { id: "11" })], "still to be marked"],
  ["a smaller maximum", [{ ...from("canvas", 6, { id: "11" }), maxScore: 6 }], "out of 6"],
  ["nothing to grade", [{ ...from("canvas", 0, { id: "11" }), nothingToGrade: true }], "2 stays"],
  ["an excused student", [from("canvas", 1, { id: "12" })], "excused"],
])("never guesses: %s", (_, results, reason) => {
  const { bytes, unmatched } = fill(canvas("2", "EX"), results);
  expect([bytes.toString(), unmatched.join()]).toEqual([
    upload("2", "EX"),
    expect.stringContaining(reason),
  ]);
});

const moodle = (
  a,
  b,
  c,
) => `Identifier,"Full name",Group,Grade,"Maximum Grade","Last modified (grade)","Feedback comments"
"Participant 1","Ann Lee",Red,${a},10.00,-,"two
lines"
"Participant 2","Bo Li",Red,${b},10.00,-,
"Participant 3","Cy Wu",,${c},10.00,-,
`;

test("fills Moodle's worksheet by participant or by group, and keeps their numbers apart", () => {
  const own = from("moodle", 4, { name: "Cy Wu", id: "3" });
  const groups = [
    from("moodle", 9, { name: "Red", id: "3" }),
    from("moodle", 1, { name: "Blue", id: "2" }),
  ];
  const { bytes, teams } = fill(moodle("", "", ""), [own, ...groups]);
  expect([`${bytes}`.match(/\d*(?=,10\.00)/g).filter(Boolean), teams.size > 0]).toEqual([
    ["9", "9", "4"],
    true,
  ]);
});

test("a grade that is replaced is listed, unless --keep-grades keeps it", () => {
  const results = [from("canvas", 5, { id: "11" }), from("canvas", 6, { id: "12" })];
  expect(fill(canvas("9", ""), results).replaced).toEqual(["Student Lee, Ann (11): 9 becomes 5"]);
  expect(`${fill(canvas("9", ""), results, undefined, { keepGrades: true }).bytes}`).toBe(
    upload("9", "6"),
  );
});

const russian = (a, b) => `Идентификатор,Полное имя,Группа,Оценка,Максимум,Изменение (оценка)
Участник 11,Иван Петров,Lab 1: Б,${a},10,-
Участник 12,Анна Сидорова,Lab 1: А,${b},10,-
`;

test.each([
  ["teams", ["Lab 1 А", "Lab 1 Б"], ["2", "1"]],
  ["teams that the sheet does not have", ["Красные", "Синие"], ["", ""]],
  ["people", ["Иван Петров", "Анна Сидорова"], ["1", "2"]],
  ["blind marking", ["Участник", "Участник"], ["1", "2"]],
])("a translated worksheet, with %s", (_, names, grades) => {
  const results = names.map((name, at) => from("moodle", at + 1, { name, id: `${11 + at}` }));
  const filledRows = russian(...grades).replace(/^.*,,10,-\n/gm, "");
  expect(`${fill(russian("", ""), results, "Оценка").bytes}`).toBe(filledRows);
});

test("Moodle's locked rows are left out, and a teacher's comment stays", () => {
  const sheet = (
    grade,
    comment,
  ) => `Identifier,Full name,Grade,Maximum Grade,Grade can be changed,Feedback comments
Participant 1,Ann Lee,8,10,No,
Participant 2,Bo Li,${grade},10,Yes,${comment}
`;
  const results = ["Ann Lee", "Bo Li"].map((name, at) => ({
    ...from("moodle", 5, { name, id: `${at + 1}` }),
    comment: "new",
    feedbackPath: name,
  }));
  expect(`${fill(sheet("", "Mine [Goldleaf] old [/Goldleaf] too"), results).bytes}`).toBe(
    sheet(5, "Mine too [Goldleaf] new [/Goldleaf]").replace(/Participant 1.*\n/, ""),
  );
});

test("Brightspace is matched by a login beside the name, or by a name that only one row has", () => {
  const header =
    "Username,Last Name,First Name,Stacks Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator";
  const book = `${header}\n#a1,Lee,Ann,,#\n#a2,Lee,Ann,,#\n#lee,Wu,Cy,,#\n`;
  const results = ["Ann Lee", "a2 Ann Lee", "Cy Wu"].map((name, at) =>
    from("brightspace", at + 1, { name }),
  );
  const { bytes, byName, unmatched } = fill(book, results);
  expect(`${bytes}`.split("\r\n").slice(1)).toEqual(["#a1,,#", "#a2,2,#", "#lee,3,#", ""]);
  expect([byName, unmatched[0]]).toEqual([
    ["Student Wu, Cy (lee): s3"],
    "Submission s1: fits more than one student",
  ]);
});

test("a worksheet in another language needs --column", () => {
  const sheet = (grade) =>
    `ID,Name,Bewertung,Bestwertung,Zuletzt geändert (Bewertung)\nTeilnehmer/in7,Ann,${grade},"10,00",-\n`;
  const results = [from("moodle", 7.5, { name: "Ann", id: "7" })];
  expect(() => fill(sheet(""), results)).toThrow("--column");
  expect(fill(sheet(""), results, "Bewertung").bytes.toString()).toBe(sheet('"7,5"'));
});

test.each([
  [canvas("", ""), "Quiz", "is out of 5, but the assignment is out of 10"],
  [canvas("", ""), "Final Score", '"Final Score" cannot be filled in'],
  [canvas("", "").replace("Stacks", "Queues"), undefined, "which column is it?"],
  [moodle("", "", "").replaceAll("10.00", "100.00"), undefined, "out of 100.00"],
  ["name,mark\nAnn,1\n", undefined, "not a gradebook from a system"],
  ["PK\x03\x04", undefined, "save it as CSV"],
])("refuses: %#", (content, column, message) => {
  expect(() => fill(content, [], column)).toThrow(message);
});

test("grade class writes the gradebook under --out, and refuses a wrong column before it grades", async () => {
  const cwd = folder({
    ...shout(),
    "in/leeann_11_901_main.js": right,
    "in/x_99_902_main.js": right,
    "book.csv": canvas("", ""),
  });
  const args = [
    "class",
    "hw",
    "in",
    "--out",
    "out",
    "--no-sandbox",
    "--gradebook",
    "book.csv",
    "--column",
  ];
  expect([(await grade(cwd, [...args, "Quiz"])).exitCode, existsSync(join(cwd, "out"))]).toEqual([
    2,
    false,
  ]);
  const { stderr, exitCode } = await grade(cwd, [...args, "stacks"]);
  expect([exitCode, readFileSync(join(cwd, "out/gradebook.csv"), "utf8")]).toEqual([
    0,
    upload("10", ""),
  ]);
  expect(stderr).toContain("Submission x_99: fits no student");
});

test("a Canvas assignment that is named like a total is refused, with the cure", () => {
  const book = canvas("", "").replace("Stacks (77)", "Final Grade Calculator (77)");
  expect(() => fill(book, [], "Final Grade Calculator")).toThrow(/Canvas's import ignores.*Rename/);
});
