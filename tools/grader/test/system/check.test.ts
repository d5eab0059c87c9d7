import { chmodSync, cpSync, mkdirSync, readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { XMLParser, XMLValidator } from "fast-xml-parser";
import { expect, test } from "vitest";
import {
  check,
  fixture,
  folder,
  grade,
  graded,
  need,
  read,
  right,
  shout,
  statuses,
  write,
} from "../helpers.ts";

function example(name, edits = {}) {
  const cwd = folder();
  cpSync(fixture(name, "examples/correct"), join(cwd, "s"), { recursive: true });
  for (const [file, edit] of Object.entries(edits))
    write(cwd, { [`s/${file}`]: edit(read(cwd, "s", file)) });
  return cwd;
}

test("the card game's example earns full marks, stale files or not, and is not changed", async (context) => {
  need(context, "g++", "make", "valgrind");
  const cwd = write(example("card-game"), { "s/game": "stale", "s/cards.o": "stale" });
  const before = readdirSync(join(cwd, "s"));
  const result = await graded(cwd, ["check", "card-game", "s"]);
  expect([result.score, result.maxScore, result.exitCode]).toEqual([75, 75, 0]);
  expect(new Set(statuses(result))).toEqual(new Set(["passed"]));
  expect([readdirSync(join(cwd, "s")), read(cwd, "s/game")]).toEqual([before, "stale"]);
});

test("a broken copy gets a diff, and a command that shows the same fault", async (context) => {
  need(context, "g++", "make");
  const cwd = example("card-game", { "utility.cpp": (text) => text.replace("picked", "Picked") });
  const { stdout, exitCode } = await grade(cwd, ["check", "card-game", "s", "--group", "output"]);
  expect(exitCode).toBe(1);
  expect(stdout).toContain("only letter case differs");
  expect(stdout).toMatch(/- +1 │ Alice picked .*\n(.*\n)*? +\+ +1 │ Alice Picked /);
  const [, command] = /Try it: +(.*)/.exec(stdout);
  expect((await execa("sh", ["-c", command], { cwd })).stdout).toContain("Alice Picked");
});

test("the animal game's prompts are free, and a submitted animalData is ignored", async (context) => {
  need(context, "g++");
  const reword = (text) =>
    text
      .replace('"Which question has the answer yes for it?"', '"Great! Not " + qN->text')
      .replace("GREAT!", "Great!");
  const cwd = write(example("animal-game", { "Guess.cpp": reword }), {
    "s/animalData": "T: x\nN:\nN:\n",
  });
  expect((await graded(cwd, ["check", "animal-game", "s"])).score).toBe(15);
});

test("a wrong save costs the save points only, and its command harms no file", async (context) => {
  need(context, "g++");
  const cwd = example("animal-game", {
    "QuestionNode.h": (text) => text.replace("depth - 1", "depth"),
  });
  write(cwd, { "s/animalData": "mine" });
  const stored = ["--group", "play", "--group", "save"];
  const { groups, checks } = await graded(cwd, ["check", "animal-game", "s", ...stored]);
  expect(groups.map(({ score }) => score)).toEqual([6, 0]);
  const { evidence } = checks.find(({ group }) => group === "save");
  const { stdout } = await execa("sh", ["-c", evidence.command], { cwd, stripFinalNewline: false });
  expect([stdout.endsWith(evidence.actual), read(cwd, "s/animalData")]).toEqual([true, "mine"]);
});

test("the animal game notes a read of freed memory, but not a tree that is never freed", async (context) => {
  need(context, "g++");
  const noted = async (from, to) => {
    const cwd = example("animal-game", { "Guess.cpp": (text) => text.replace(from, to) });
    return statuses(await graded(cwd, ["check", "animal-game", "s", "--group", "memory"]));
  };
  const freeing = "for (QuestionNode* root : roots) delete root;";
  expect(await noted(freeing, "")).toEqual(["passed"]);
  const readAgain = "for (QuestionNode* root : roots) if (root && root->yes) std::cout << '.';";
  expect(await noted(freeing, freeing + readAgain)).toEqual(["memory-error"]);
});

test("a syntax error with 50 cases is shown once", async (context) => {
  need(context, "g++");
  const words = Array.from({ length: 50 }, (_, i) => `w${i}`);
  const config = { submission: { build: "g++ a.cpp", run: "./a.out" } };
  const cwd = folder({ ...shout(config, words), "s/a.cpp": "int main() {\n  return 0\n}\n" });
  const { stdout, exitCode } = await grade(cwd, ["check", "hw", "s"]);
  expect([exitCode, stdout.match(/a\.cpp:2:\d+: error/g).length]).toEqual([1, 1]);
  expect(stdout.split("\n").length).toBeLessThan(21);
  expect(statuses(await graded(cwd, ["check", "hw", "s"]))).toEqual(Array(50).fill("build-failed"));
});

test("a build that fails after it has made the program is graded, with a note", async () => {
  const build = "(echo '#!/bin/sh'; cat main.sh) > prog; chmod +x prog; exit 2";
  const result = await check(right, { submission: { build, run: "./prog" } });
  expect([result.score, result.exitCode, result.build.graded]).toEqual([10, 0, true]);
});

test("a build that makes no program has failed", async () => {
  const result = await check(right, { submission: { build: "true", run: "./prog" } });
  expect([result.score, result.build.message]).toEqual([0, "`true` did not make prog"]);
});

test("an empty submission scores 0", async () => {
  const cwd = folder(shout());
  mkdirSync(join(cwd, "s"));
  expect(await graded(cwd, ["check", "hw", "s"])).toMatchObject({
    score: 0,
    maxScore: 10,
    exitCode: 1,
  });
});

test("provided files replace the student's", async () => {
  const files = { "hw/given/lib.sh": right, "s/lib.sh": "exit 1", "s/main.sh": ". ./lib.sh" };
  const cwd = folder({ ...shout({ submission: { provide: "given" } }), ...files });
  expect((await graded(cwd, ["check", "hw", "s"])).score).toBe(10);
});

test("NUL and escape codes stay text in the terminal and in XML", async () => {
  const cwd = folder({
    ...shout(),
    "s/main.sh": String.raw`printf '\0\033[2J<b>&\377\n' | tee /dev/stderr`,
  });
  const { stdout } = await grade(cwd, ["check", "hw", "s", "--junit", "out.xml"]);
  const xml = read(cwd, "out.xml");
  expect(stdout).toContain(String.raw`\x00\x1b[2J<b>&\xff`);
  expect(xml).toContain(String.raw`\x00\x1b[2J&lt;b&gt;&amp;\xff`);
  expect(stdout + xml).not.toMatch(/(?!\n)\p{Cc}/u);
  expect(XMLValidator.validate(xml)).toBe(true);
});

test("JUnit has times, and on its root only what Jenkins's schema allows", async () => {
  const groups = [{ name: "slow", points: 0, command: "sleep 0.2; false" }];
  const cwd = folder({ ...shout({ groups }), "s/main.sh": right });
  await grade(cwd, ["check", "hw", "s", "--junit", "out.xml"]);
  const parser = new XMLParser({ ignoreAttributes: false, attributeNamePrefix: "" });
  const { testsuite, ...attributes } = parser.parse(read(cwd, "out.xml")).testsuites;
  const { time } = testsuite.testcase;
  expect(Number(time)).toBeGreaterThanOrEqual(0.2);
  expect(attributes).toEqual({ tests: "1", failures: "0", errors: "0", time });
  expect(testsuite).toMatchObject({ skipped: "1", time });
});

test("100,000 blank lines make a short report", async () => {
  const cwd = folder({ ...shout(), "s/main.sh": `yes '' | head -n 100000; ${right}` });
  const { stdout, exitCode } = await grade(cwd, ["check", "hw", "s"]);
  expect([exitCode, stdout.split("\n").length < 50]).toEqual([1, true]);
});

test("a program need not read its input", async () => {
  const cwd = folder({
    ...shout({}, ["one"]),
    "hw/cases/one/stdin": "x".repeat(2e6),
    "s/main.sh": "echo ONE",
  });
  expect((await graded(cwd, ["check", "hw", "s"])).score).toBe(10);
});

test("a command group is passed by exit status 0, and costs only the points that it has", async () => {
  const groups = [
    { name: "passes", points: 2, command: "test -f main.sh && touch litter" },
    { name: "starts afresh", points: 1, command: "test ! -e litter" },
    { name: "note", points: 0, command: "echo why; exit 1" },
  ];
  const result = await check(right, { groups });
  expect([result.score, result.exitCode, result.checks[2].log]).toEqual([3, 0, "why"]);
  expect((await check(right, { groups: [{ ...groups[2], points: 1 }] })).exitCode).toBe(1);
});

test("a program that was handed in is made again from its source", async (context) => {
  need(context, "make");
  const files = {
    "s/Makefile": "prog: source\n\tcp source prog\n",
    "s/source": "#!/bin/sh\ncat",
    "s/prog": `#!/bin/sh\n${right}`,
  };
  const cwd = folder({ ...shout({ submission: { build: "make", run: "./prog" } }), ...files });
  expect(statuses(await graded(cwd, ["check", "hw", "s"]))).toEqual([
    "wrong-output",
    "wrong-output",
  ]);
});

test("a zero for want of a library does not outlast its installation", async () => {
  const cwd = folder({ ...shout(), "kit/lib/packages/other": "" });
  chmodSync(cwd, 0o755);
  utimesSync(join(cwd, "kit/lib/packages"), 0, 0);
  write(cwd, { "s/main.sh": `. ${cwd}/kit/lib/packages/shout` });
  const score = async () => (await graded(cwd, ["check", "hw", "s", "--toolchain", "kit"])).score;
  expect(await score()).toBe(0);
  write(cwd, { "kit/lib/packages/shout": right });
  expect(await score()).toBe(10);
});
