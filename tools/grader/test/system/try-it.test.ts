// Every line is run as it is printed, and has to show the failure.
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, grade, graded, need, read, shout, write, zip } from "../helpers.ts";
import { paste, shells } from "./paste.ts";

const commandOf = ({ build, checks }) => {
  const failed = checks.find(({ status }) => status !== "passed");
  return build?.command ?? (failed.counterexample ?? failed.evidence ?? failed).command;
};

const files = { submission: { files: ["main.sh"] } };
const driven = { submission: { run: "sh driver.sh", provide: "given" } };
const group = (keys) => ({ groups: [{ name: "g", points: 1, ...keys }] });
const script = (text) => ({ "s/main.sh": text });

// What it is, the assignment's keys, the files, and what the line must print.
const failures = [
  ["a folder further down", files, { "s/hw1/main.sh": "cat" }, "one"],
  ["provided files", driven, { "hw/given/driver.sh": "sh main.sh", ...script("cat") }, "one"],
  [
    "a group's own files",
    group({ cases: "cases", provide: "own" }),
    { "hw/own/x": "mine", ...script("cat x") },
    "mine",
  ],
  [
    "a case's file, opened by its name",
    {},
    { "hw/cases/one/data.txt": "its own", ...script("cat data.txt") },
    "its own",
  ],
  [
    "arguments that a shell would expand",
    { args: ["a!b", "=ls", "*"] },
    script('echo "$@"'),
    "a!b =ls *",
  ],
  [
    "a pattern that fits no file",
    group({ command: "rm -f *.o && echo ran && false" }),
    script("x"),
    "ran",
  ],
  ["a file under another name", files, { "s/Main.sh": "cat" }, "one"],
  ["Windows line ends", files, script("if true; then\r\n  cat\r\nfi\r\n"), "one"],
  ["an empty input", {}, { "hw/cases/one/stdin": "", ...script("cat; echo done") }, "done"],
  ["a large input", {}, { "hw/cases/one/stdin": "x".repeat(5000), ...script("wc -c") }, "5000"],
  [
    "a written file",
    {},
    { "hw/cases/one/expected/out": "a", ...script("echo ONE; echo b > out") },
    "ONE\nb",
  ],
  ["a crash", {}, script("echo first; exit 3"), "first"],
  ["a hang", { limits: { seconds: 0.1 } }, script("sleep 2; echo late"), "late"],
  ["too much output", { limits: { outputKiB: 1 } }, script("seq 2000"), "2000"],
  ["a failed build", { submission: { build: "sh -n main.sh" } }, script("fi"), "unexpected"],
  ["a command", group({ command: "cat main.sh\nexit 1" }), script("untidy"), "untidy"],
  ["an environment", { env: { WORD: "it's" } }, script("echo $WORD"), "it's"],
  [
    "a generated input",
    group({ generate: "sh {assignment}/gen.sh {out} {seed}" }),
    { "hw/gen.sh": "mkdir $1/a; echo made > $1/a/stdin", ...script("cat") },
    "made",
  ],
  [
    "unit tests",
    { ...group({ tests: "sh t.sh | tee {results}", provide: "own" }), solution: "sol" },
    {
      "hw/own/t.sh": 'echo 1..1; echo "$(cat main.sh) 1 - it"',
      "hw/sol/main.sh": "ok",
      ...script("not ok"),
    },
    "not ok 1 - it",
  ],
  [
    "a dialogue",
    group({ cases: "cases", interact: "sh {assignment}/judge.sh" }),
    { "hw/judge.sh": "echo asked; read reply; exit 43", ...script("read word; echo $word back") },
    "asked back",
  ],
];

test.for(failures)("at this machine: %s", async ([, config, more, shown], context) => {
  need(context, ...shells);
  const cwd = folder({ ...shout(config, ["one"]), ...more });
  const command = commandOf(await graded(cwd, ["check", "hw", "s"]));
  for (const shell of shells) {
    const all = await paste(
      shell,
      `here=$PWD\n${command}\n[ "$PWD" = "$here" ] && echo stayed`,
      cwd,
    );
    expect(all, `${shell}: ${command}`).toContain(shown);
    expect(all).toContain("stayed");
  }
});

test.for(failures)("from a feedback page: %s", async ([, config, more, shown], context) => {
  need(context, ...shells);
  const inClass = Object.entries(more).map(([path, text]) => [path.replace(/^s\//, "in/s/"), text]);
  const cwd = folder({
    ...shout(config, ["one"]),
    ...Object.fromEntries(inClass),
    "in/t/main.sh": "",
  });
  const result = await graded(cwd, ["class", "hw", "in", "--out", "out", "--no-sandbox"]);
  const own = join(cwd, "in/s", "s/hw1/main.sh" in more ? "hw1" : "");
  for (const name of result.checks[0].evidence?.downloads ?? [])
    write(own, { [name]: read(cwd, "out/downloads", name) });
  for (const shell of shells)
    expect(await paste(shell, commandOf(result), own), commandOf(result)).toContain(shown);
});

test("a zip is unpacked for the line to run in", async () => {
  const cwd = folder({ ...shout(files, ["one"]), "s.zip": await zip({ "a/main.sh": "cat" }) });
  const command = commandOf(await graded(cwd, ["check", "hw", "s.zip"]));
  expect(await paste("bash", command, cwd)).toMatch(/^one$/m);
});

test("a page never carries a hidden group's files", async () => {
  const config = group({ command: "sh secret.sh", provide: "own", hidden: true });
  const cwd = folder({
    ...shout(config),
    "hw/own/secret.sh": "exit 1 # covert",
    "in/s/main.sh": "",
  });
  await grade(cwd, ["class", "hw", "in", "--out", "out", "--no-sandbox", "--release"]);
  expect(read(cwd, "out/feedback/s.html")).not.toContain("covert");
});

const c = { build: "gcc main.c", run: "./a.out" };
const cpp = { build: "g++ main.cpp", run: "./a.out" };
const java = { build: "javac Main.java", run: "java Main" };
const [python, node] = [{ run: "python3 main.py" }, { run: "node main.js" }];
const inJava = (body) =>
  `class Main { static void f() {\n${body}\n} public static void main(String[] a) { System.out.println("one"); f(); } }`;

// Each prints "one", and goes wrong on line 2.
test.for([
  [
    c,
    "main.c",
    'int puts(const char*); int main() { puts("one");\nreturn *(volatile int*)0; }',
    /^crashed \(segmentation fault\): invalid read in main, main.c:2$/,
  ],
  [
    c,
    "main.c",
    'int puts(const char*); int main() { puts("one");\nfor (volatile long i = 0; i < 2e10; i++); }',
    /^did not finish .* in main, main.c:2$/,
  ],
  [
    cpp,
    "main.cpp",
    '#include <bits/stdc++.h>\nint main() { puts("one"); std::vector<int>().at(1); }',
    /^crashed with std::out_of_range: .*, in main, main.cpp:2$/,
  ],
  [
    java,
    "Main.java",
    inJava("f();"),
    /^crashed with java.lang.StackOverflowError, in Main.f\(\), Main.java:2$/,
  ],
  [
    java,
    "Main.java",
    inJava("for (long i = 0; i < 2e11; i++) if (i % 7 == 9) return;"),
    /^did not finish .* in Main.f\(\), Main.java:2$/,
  ],
  [
    python,
    "main.py",
    'print("one")\n1 / 0',
    /^crashed with ZeroDivisionError: division by zero, at main.py:2$/,
  ],
  [
    python,
    "main.py",
    'print("one")\nfor i in range(10**9): pass',
    /^did not finish .* at main.py:2$/,
  ],
  [node, "main.js", 'console.log("one");\nnull.x;', /^crashed with TypeError: .*, at main.js:2$/],
  [
    node,
    "main.js",
    'console.log("one");\nfunction f() { for (let i = 0; i < 3e10; i++); } f();',
    /^did not finish .* main.js:2$/,
  ],
])(
  "the first sentence is the cause and its line: %#",
  async ([submission, file, code, message], context) => {
    need(context, (submission.build ?? submission.run).split(" ")[0], "valgrind");
    const cwd = folder({
      ...shout({ submission, limits: { seconds: 1.5 } }, ["one"]),
      [`s/${file}`]: code,
    });
    const [check] = (await graded(cwd, ["check", "hw", "s"])).checks;
    expect(check.message).toMatch(message);
    expect([check.evidence.actual, check.evidence.fault.frames[0].code]).toEqual([
      "one\n",
      code.split("\n")[1],
    ]);
  },
);

test("a file that is not written is shown as it should be, and a near miss is named", async () => {
  const more = {
    "hw/cases/one/expected/out.txt": "wanted\n",
    ...script("echo ONE; echo > Out.TXT"),
  };
  const { stdout } = await grade(folder({ ...shout({}, ["one"]), ...more }), ["check", "hw", "s"]);
  expect(stdout).toMatch(/out.txt was not written, but Out.TXT was[\s\S]*It should hold:\s+wanted/);
});

test("every failing group shows its hint, and a pattern is not blamed on the output", async () => {
  const groups = [
    { name: "a", points: 1, cases: "cases", only: "^ONE$", hint: "first hint" },
    { name: "b", points: 1, cases: "cases", hint: "second hint" },
    { name: "c", points: 1, command: "false", hint: "third hint" },
  ];
  const cwd = folder({ ...shout({ groups, shrink: true }, ["one"]), ...script("echo ONE coin") });
  const { stdout } = await grade(cwd, ["check", "hw", "s"]);
  expect(stdout.match(/\w+ hint/g).sort()).toEqual(["first hint", "second hint", "third hint"]);
  expect(stdout).toContain('has "ONE", but not in the form that this check looks for');
});

test("names keep their spaces and joiners", async () => {
  const name = "山田\u3000太郎 a\u00a0b می\u200cرود";
  const cwd = folder({ ...shout(), [`in/${name}/main.sh`]: "cat" });
  await grade(cwd, ["class", "hw", "in", "--out", "out", "--no-sandbox"]);
  for (const file of ["grades.csv", "index.html"]) expect(read(cwd, "out", file)).toContain(name);
});
