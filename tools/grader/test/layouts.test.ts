// A right program gets its points however it is laid out, and a backup never takes the place of the work.
import fc from "fast-check";
import { expect, test } from "vitest";
import { backupsAmong } from "../src/intake/backups.ts";
import { usedSources } from "../src/projects/c.ts";
import { adaptations, supersededClasses } from "../src/projects/index.ts";
import { assignmentIn, checkWith, standIn, upper } from "./stand-in.ts";

const wrong = "return stdin";
const hw = (config = {}, files = {}) =>
  assignmentIn({ submission: { files: ["main.py"], run: "js main.py" }, ...config }, files);
const needing = (path, then = upper) =>
  `if (!files[${JSON.stringify(path)}]) return { exitCode: 1 }; ${then}`;

test.for([
  [{ "src/main.py": needing("data/n.txt"), "data/n.txt": "1" }],
  [{ "hw/src/app/main.py": needing("words.txt"), "hw/words.txt": "1", "notes.pdf": "x" }],
  [{ "code/main.py": needing("lib/a.txt"), "lib/a.txt": "1" }],
  [{ "hw/game/main.py": needing("pyproject.toml"), "hw/pyproject.toml": "x" }],
  [{ "Backup/main.py": wrong, "work/src/main.py": upper }],
  [{ "old/main.py": wrong, "Main.py": upper }],
  [{ ".history/main.py": wrong, "hw1.py": upper }],
  [{ "hw1 - Copy/main.py": upper, "report.pdf": "x" }],
  [{ "hw1 copy/main.py": upper, "README.md": "x" }],
  [{ "src/main.py": needing("k.txt"), "src/k.txt": "1", "README.md": "x", "old/a.py": "" }],
  [{ "src/main.py": needing("k.txt"), "src/k.txt": "1", "data/n.txt": "1" }],
  [{ "src/main.py": upper, "src/demo/main.py": wrong, "src/main_old.py": wrong, "a.txt": "1" }],
  [
    {
      "src/main.py": `if (files["helper.py"] !== "new") return ""; ${upper}`,
      "src/helper.py": "new",
      "helper.py": "old",
    },
  ],
  [{ "hw1.py": needing("helpers.py", `${upper} /*\nimport helpers\n*/`), "helpers.py": "x" }],
])("%j gets full marks", async ([files]) => {
  expect(await checkWith(hw(), files)).toMatchObject({ score: 10, attention: [] });
});

test.for([
  [{ "main.py": wrong, "Backup/main.py": upper }],
  [{ "main.py": "return { exitCode: 1 }", "main_old.py": upper }],
  [{ "src/main.py": wrong, "backup/main.py": upper, "words.txt": "a" }],
  [{ "main.py": 'return "Hi, PyCharm"', "hw1.py": upper }],
])("%j gets nothing, and staff are told of the other file", async ([files]) => {
  const { score, attention } = await checkWith(hw(), files);
  expect([score, attention.length > 0]).toEqual([0, true]);
});

test("a copied folder with the file that is asked for counts before a scratch file, and staff are told", async () => {
  const { score, attention } = await checkWith(hw(), {
    "hw1 copy/main.py": upper,
    "scratch.py": wrong,
  });
  expect([score, attention]).toEqual([10, [expect.stringContaining("scratch.py")]]);
});

test("an older helper at the top is not used in place of the one beside the program", async () => {
  const main = `if (files["helper.py"] !== "right") return ""; ${upper}`;
  const files = { "src/main.py": main, "src/helper.py": "wrong", "helper.py": "right" };
  expect((await checkWith(hw(), files)).score).toBe(0);
});

test("a build that fails is not blamed on a file that it never used", async () => {
  const dir = hw(
    { submission: { files: ["main.py"], build: "js build", run: "js main.py", provide: "given" } },
    { "given/build": 'return { exitCode: 1, stdout: "main.py:1: error: wrong" }' },
  );
  const { attention } = await checkWith(dir, { "main.py": upper, "tree.py": upper });
  expect(attention).toEqual([expect.stringMatching(/^None of the submitted code ran/)]);
});

test("a module of Python's that hides the student's is named", async () => {
  const main = `return { exitCode: 1, stderr: "AttributeError: module 'token' has no attribute 'scan'" }`;
  const { attention } = await checkWith(hw(), { "main.py": main, "token.py": "def scan(): pass" });
  expect(attention).toContainEqual(expect.stringContaining("in place of your token.py"));
});

test.for([
  ["src/Helper.java attempt1/Helper.java", "attempt1/Helper.java"],
  ["Helper.java src/Helper.java", "Helper.java"],
  ["a/Helper.java b/Helper.java", "a/Helper.java b/Helper.java"],
  ["src/Point.java src/Point2.java", ""],
])("beside src/Calc.java, of %s these are other versions: %s", ([paths, superseded]) => {
  const all = ["src/Calc.java", ...paths.split(" ")];
  const extra = filesFrom(
    Object.fromEntries(
      all.map((path) => [path, `class ${/(\w+)\.java/.exec(path)[1]} {} // ${path}`]),
    ),
  );
  expect(supersededClasses(extra, new Map(), ["Calc.java"]).join(" ")).toBe(superseded);
});

test("adding an unused file never changes a score", async () => {
  // Like `gcc *.c`, this build fails if any source is broken, and like Python, the run may import the wrong file.
  const build = `return { exitCode: +Object.entries(files).some(([path, text]) => /^[^/]*\\.py$/.test(path) && text === "broken") }`;
  const dir = hw(
    { submission: { files: ["main.py"], build: "js build", run: "js main.py", provide: "given" } },
    { "given/build": build },
  );
  const programs = [upper, wrong, 'return "ONE\\n"', "return { exitCode: 1 }", "broken"];
  const folders = ["", "", "Backup/", "old/", ".history/", "src/", "lib/", "tests/", "out/"];
  const names = [
    "main.py",
    "main_old.py",
    "main (1).py",
    "Main.py",
    "random.py",
    "test.py",
    "a.txt",
    "Main.java",
  ];
  const unused = fc
    .tuple(fc.constantFrom(...folders), fc.constantFrom(...names), fc.constantFrom(...programs))
    .filter(([folder, name]) => folder + name !== "main.py");
  const property = fc.asyncProperty(
    fc.constantFrom(...programs),
    fc.array(unused, { minLength: 1, maxLength: 3 }),
    async (main, added) => {
      const files = Object.fromEntries(added.map(([folder, name, text]) => [folder + name, text]));
      const scoreOf = async (all) => (await checkWith(dir, all)).score;
      expect(await scoreOf({ ...files, "main.py": main })).toBe(await scoreOf({ "main.py": main }));
    },
  );
  await fc.assert(property, { seed: 26, numRuns: 60 });
});

test("a submission that needs no repair is built and run once, whatever lies beside it", async () => {
  const machine = standIn();
  const dir = hw(
    { submission: { files: ["main.py"], build: "js build", run: "js main.py", provide: "given" } },
    { "given/build": "" },
  );
  await checkWith(dir, { "main.py": upper, "old/main.py": wrong, "a.sh": "\r\n" }, { machine });
  expect(machine.runs.map(({ job }) => job.argv.at(-1))).toEqual([
    "js build",
    "main.py",
    "main.py",
  ]);
});

test.for([
  ["x = 1", "/*\nimport utils\n*/", 1],
  ["x = 1", "", 0],
  ["def close():\r\n    pass\r\n", "/*\nimport utils\n*/", 0],
])(
  "a student's utils.py of %j, used by %j, gives %i call for attention",
  async ([own, use, calls]) => {
    const groups = [{ name: "basic", points: 10, cases: "cases", provide: "tests" }];
    const dir = hw({ groups }, { "tests/utils.py": "def close():\n    pass\n" });
    const { attention } = await checkWith(dir, { "main.py": `${upper} ${use}`, "utils.py": own });
    expect(attention).toEqual(Array(calls).fill(expect.stringContaining("it replaced yours")));
  },
);

test("a right output that is followed by one more read is explained", async () => {
  const main =
    'return { stdout: stdin.toUpperCase(), exitCode: 1, stderr: "EOFError: EOF when reading a line" }';
  const { attention } = await checkWith(hw(), { "main.py": main });
  expect(attention).toEqual([expect.stringMatching(/then asks for more input/)]);
});

test("a package that the grader does not have is named", async () => {
  const main = `return { exitCode: 1, stderr: "Error: Cannot find module 'lodash'" }`;
  const { attention } = await checkWith(hw(), { "main.py": main });
  expect(attention).toContainEqual(expect.stringContaining("Your code uses lodash, which is not"));
});

test("backups are known by their folders, or by their names beside the original", () => {
  const work = "main.c list.c part1.c part2.c src/tree.c fold.c build/rules.c".split(" ");
  const copies = [
    "list_old.c",
    "list (1).c",
    "list2.c",
    "Copy of main.c",
    "src/tree - Copy.c",
    "Backup/x.c",
    ".history/main_2026.c",
    "cmake-build-debug/id.c",
  ];
  expect([...backupsAmong([...work, ...copies], ["main.c", "build/rules.c"])]).toEqual(copies);
});

const source = (path, { defines = "", needs = "", includes = "", isBuilt = true }) => {
  const words = (text) => text.split(" ").filter(Boolean);
  return {
    path,
    isBuilt,
    defines: new Set(words(defines)),
    needs: words(needs),
    includes: words(includes),
  };
};

test.for([
  [
    "a chain of helpers",
    { "a.c": { defines: "f", needs: "g" }, "b.c": { defines: "g" }, "c.c": { defines: "h" } },
    "main.c a.c b.c",
  ],
  ["another program", { "a.c": { defines: "main f" }, "b.c": { defines: "f" } }, "main.c b.c"],
  [
    "a rival without a header",
    { "mine.c": { defines: "f" }, "sums.c": { defines: "f" } },
    "main.c sums.c",
  ],
  [
    "a helper that does not compile",
    { "mine.c": { defines: "f" }, "sums.c": { isBuilt: false } },
    "main.c sums.c mine.c",
  ],
  [
    "an earlier attempt",
    { "try1/sums.c": { defines: "f" }, "sums.c": { isBuilt: false } },
    "main.c sums.c",
  ],
  [
    "an older version that has what the work lacks",
    { "a_old.c": { defines: "f" }, "a.c": { defines: "h" } },
    "main.c",
  ],
  [
    "a helper with a number",
    { "vec.c": { defines: "f", needs: "g" }, "vec2.c": { defines: "g" } },
    "main.c vec.c vec2.c",
  ],
  ["an included source", { "box.c": { defines: "f" }, "junk.c": { isBuilt: false } }, "main.c"],
  ["two rivals", { "a.c": { defines: "f" }, "b.c": { defines: "f" } }, undefined],
])("with %s, a program in C is built from the right sources", ([, others, expected]) => {
  const main = source("main.c", { defines: "main", needs: "f printf", includes: "sums.h box.c" });
  const all = [main, ...Object.entries(others).map(([path, facts]) => source(path, facts))];
  expect(usedSources(all, ["main.c"])?.join(" ")).toBe(expected);
});

const filesFrom = (texts) =>
  new Map(Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)]));

test.for([
  [
    { "a.c": "void f() { return; }\nvoid main() { if (1) return; }" },
    {},
    "",
    { "a.c": "void f() { return; }\nint main() { if (1) return 0; }" },
  ],
  [{ "a.c": "void main() {}" }, {}, "a.c:1:6: error: return type of main", {}],
  [
    {
      "a.py": "from turtle import st\r\nimport os, tkinter, sys\r\nimport b\r\nprint(sys) # st",
      "b.py": "",
    },
    {},
    "ModuleNotFoundError",
    { "a.py": "\r\nimport os, sys\r\nimport b\r\nprint(sys) # st" },
  ],
  [
    { "a.py": "from src.b import f\nfrom src import b\nfrom os import b\nf(b)", "b.py": "" },
    {},
    "ModuleNotFoundError: No module named 'src'",
    { "a.py": "from b import f\nimport b\nfrom os import b\nf(b)" },
  ],
  [
    { "a.py": "from .b import f\nfrom . import b", "b.py": "", "p/c.py": "from . import b" },
    {},
    "attempted relative import with no known parent package",
    { "a.py": "from b import f\nimport b" },
  ],
  [{ "a.py": "import turtle\n" }, {}, "ZeroDivisionError", {}],
  [
    {
      "a.py":
        '"""\nAutomatically generated by Colab.\n"""\n!pip install x\nif a:\n  from google.colab import drive\nb = (1\n  % 2)',
    },
    {},
    "",
    {
      "a.py":
        '"""\nAutomatically generated by Colab.\n"""\npass  # !pip install x\nif a:\n  pass  # from google.colab import drive\nb = (1\n  % 2)',
    },
  ],
  [
    {
      "A.java":
        'import org.jetbrains.annotations.*;\n@Contract("_ -> (x)") int f(@NotNull String s)',
    },
    {},
    "package org.jetbrains.annotations does not exist",
    { "A.java": "\n int f( String s)" },
  ],
  [
    { "A.java": "package org.example;\nimport org.example.B;\nimport org.example.util.C;" },
    { "A.java": "class A {}" },
    "",
    { "A.java": "\n\nimport org.example.util.C;" },
  ],
  [
    { "A.java": "package hw;\nimport hw.model.B;", "B.java": "package hw.model;" },
    { "A.java": "class A {}", "B.java": "class B {}" },
    "",
    { "A.java": "\n", "B.java": "" },
  ],
  [
    { "A.java": "class A {}" },
    { "A.java": "package hw;" },
    "",
    { "A.java": "package hw; class A {}" },
  ],
  [
    { "go.mod": "module m\ngo 1.23.4\ntoolchain go1.24.0\n" },
    {},
    "",
    { "go.mod": "module m\ngo 1.19\n\n" },
  ],
  [
    { "go.mod": "module m\n", "a.go": 'import (\n\tu "m/util"\n\t"math"\n)\nvar s = "m/x"' },
    { "go.mod": "module hw" },
    "",
    { "go.mod": "module hw\n", "a.go": 'import (\n\tu "hw/util"\n\t"math"\n)\nvar s = "m/x"' },
  ],
  [
    { "Cargo.toml": 'name = "my-hw"', "src/main.rs": "use my_hw::f; a::my_hw::g" },
    { "Cargo.toml": 'name = "calc"' },
    "",
    { "Cargo.toml": 'name = "calc"', "src/main.rs": "use calc::f; a::my_hw::g" },
  ],
])("%j, in a course with %j, after the error %j", async ([own, course, output, expected]) => {
  const places = new Map(Object.keys(course).map((path) => [path, path]));
  const project = {
    own: filesFrom(own),
    course: filesFrom(course),
    places,
    ask: async (line) =>
      line.includes("python3") ? "from turtle import st\nimport tkinter\n" : "go1.19.8",
  };
  const edits = await Promise.all(adaptations.map((adapt) => adapt(project, output)));
  const changed = edits.flatMap((edit) => [...(edit?.files ?? [])]);
  expect(Object.fromEntries(changed.map(([path, bytes]) => [path, `${bytes}`]))).toEqual(expected);
});
