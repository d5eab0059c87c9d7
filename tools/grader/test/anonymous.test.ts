// With names hidden, the server sends no name, login or address.
import { expect, test } from "vitest";
import { folder } from "./helpers.ts";
import { classArgs, groups, marker, published } from "./marked-class.ts";
import { grade, right, shout } from "./shout-in-process.ts";

async function anonymousClass(files, flags = []) {
  const cwd = folder({ ...shout({ groups }), ...files });
  await grade(cwd, [...classArgs, ...flags]);
  const page = await marker(cwd, { isAnonymous: true });
  const view = await page.ask("class");
  const answers = [];
  for (const { id } of view.students)
    for (const what of ["work", "marks", "feedback"])
      answers.push(await page.ask(`${what}?student=${id}`));
  const lines = answers.flatMap(({ files = [] }) =>
    files.flatMap(({ sections }) => sections[0].lines),
  );
  const code = lines.map(({ tokens }) => tokens.map(([text]) => text).join(""));
  return { cwd, page, view, code, sent: JSON.stringify([view, answers]) };
}

const signed = `// Ada Lovelace, with Charles Babbage (cb@example.edu)
// Author: A. King
// /home/countess/hw1, by KING
class AdaLovelaceSolver {}
const lovelace_ada = 1;
throw new Error("Lovelace was here");`;
const partner = `// Name: Charles Babbage\n${right}`;
const names = /ada\b|lovelace|babbage|charles|countess|king\b|example\.edu|cb@/gi;
const namesIn = (sent) => sent.replace(/marking|breaking/gi, "").match(names);

test.each([
  [
    "Canvas",
    { "in/lovelaceada_4711_9001_main.js": signed, "in/babbagecharles_4712_9002_main.js": partner },
  ],
  ["plain folders", { "in/ada_lovelace/main.js": signed, "in/Charles Babbage/main.js": partner }],
  [
    "Moodle",
    {
      "in/Ada Lovelace_47_assignsubmission_file/main.js": signed,
      "in/Charles Babbage_48_assignsubmission_file/main.js": partner,
    },
  ],
])("no name is sent of a download from %s", async (_, files) => {
  const { sent, code } = await anonymousClass(files);
  expect([namesIn(sent), code]).toEqual([null, expect.arrayContaining(["class •••Solver {}"])]);
});

test("a classmate's name, a first name and a login are hidden too", async () => {
  const { code } = await anonymousClass({
    "in/Sean O'Brien_1_assignsubmission_file/main.js":
      "// S. O'Brien (sobrien49), with Turing\nconst x = Number.MAX_VALUE;",
    "in/Max Turing_2_assignsubmission_file/main.js": "// Dr Turing\nconst max = 1;",
  });
  expect(code.sort()).toEqual([
    "// S. ••• (•••), with •••",
    "// •••",
    "const max = 1;",
    "const x = Number.MAX_VALUE;",
  ]);
});

test("the gradebook says whose a folder of digits is, and a file's own name is hidden too", async () => {
  const { sent, page, view } = await anonymousClass(
    {
      "book.csv":
        'Student,ID,SIS Login ID,Lab (7)\nPoints Possible,,,15\n"Lovelace, Ada",1,s20417,\n',
      "in/s20417/main.js": `// ada s20417\n${right}`,
      "in/s20417/lovelace_notes.js": "// Notes",
    },
    ["--gradebook", "book.csv"],
  );
  expect([namesIn(sent), sent.includes("20417")]).toEqual([null, false]);
  const path = encodeURIComponent("•••_notes.js");
  expect(await page.ask(`file?student=${view.students[0].id}&path=${path}`)).toMatchObject({
    path: "•••_notes.js",
  });
});

test("code that only looks like a name or a label stays", async () => {
  const usual =
    "const max = Math.max(1, 2);\nconst book = {\n  author: person,\n  name: String,\n};\n// name: the file to read\n// char *author = malloc(9);\n// login: read two numbers";
  const { code } = await anonymousClass(
    Object.fromEntries(
      ["max", "ann", "bob"].map((name) => [`in/${name}/main.js`, `// Max\n${usual}`]),
    ),
  );
  expect(code.slice(0, 9).join("\n")).toBe(`// •••\n${usual}`);
});

test("a comment with a hidden name can be removed, but is never saved with dots in it", async () => {
  const { cwd, page, view } = await anonymousClass({ "in/lovelace/main.js": right });
  await (await marker(cwd)).editOf("lovelace", {
    kind: "comment",
    id: "c",
    text: "Good, Lovelace",
  });
  const edit = { kind: "comment", student: view.students[0].id, id: "c", was: "Good, •••" };
  await expect(page.edit({ ...edit, text: "Very good, •••" })).rejects.toThrow("hidden name");
  await expect(page.edit({ ...edit, was: "Other", text: "" })).rejects.toThrow(/409.*"Good, •••"/);
  await page.edit({ ...edit, text: "" });
  expect((await published(cwd)).lovelace.comments).toBeUndefined();
});
