import { createHash } from "node:crypto";
import { chmodSync, cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { listFiles } from "../../../../packages/base/src/tree.ts";
import { fixture, folder, grade, graded, need, read, right, shout, write } from "../helpers.ts";
import { autograder } from "./autograder.ts";

const withSecrets = (config = {}) => ({
  ...shout({
    reference: "sh {assignment}/solution.sh",
    shrink: true,
    explain: "sh {assignment}/solution.sh",
    groups: [
      { name: "basic", points: 10, cases: "cases" },
      { name: "SECRET", points: 5, cases: "more", hidden: true },
      { name: "random", points: 5, generate: "sh {assignment}/gen.sh {seed} {out}" },
    ],
    ...config,
  }),
  "hw/solution.sh": `# SECRET\n${right}`,
  "hw/gen.sh": '# SECRET\nmkdir "$2/1"; echo "$1" | cksum > "$2/1/stdin"',
  "hw/examples/correct/main.sh": `# SECRET\n${right}`,
  "hw/more/x/stdin": "secret\n",
  "hw/more/x/expected/stdout": "SECRET\n",
  "hw/notes.txt": "SECRET",
});

test("the students' copy works, holds nothing secret, and says what it dropped", async () => {
  const cwd = folder({ ...withSecrets(), "s/main.sh": right });
  write(cwd, { "hw/assignment.yaml": `# SECRET\n${read(cwd, "hw/assignment.yaml")}` });
  const { stdout } = await grade(cwd, ["export", "student", "hw", "--out", "copy"]);
  expect(stdout).toMatch(/the reference.*\n.*shrink.*\n.*explain.*\n.*SECRET.*\n.*random/);
  const all = listFiles(join(cwd, "copy")).map((path) => path + read(cwd, "copy", path));
  expect(all.join()).not.toMatch(/secret/i);
  expect(await graded(cwd, ["check", "copy", "s"])).toMatchObject({ score: 10, maxScore: 10 });
});

test("the students' copy leaves out the file of a hidden command", async () => {
  const groups = [
    { name: "basic", points: 1, cases: "cases" },
    { name: "late", points: 1, hidden: true, command: "sh covert.sh" },
  ];
  const cwd = folder({
    ...shout({ groups, submission: { provide: "given" } }),
    "hw/given/covert.sh": "",
    "hw/given/lib.sh": "",
  });
  await grade(cwd, ["export", "student", "hw", "--out", "copy"]);
  expect(listFiles(join(cwd, "copy/provided"))).toEqual(["lib.sh"]);
});

test("the students' copy keeps a reference that they have anyway", async () => {
  const cwd = folder();
  await grade(cwd, ["export", "student", "card-game", "--out", "copy"]);
  expect(read(cwd, "copy/assignment.yaml")).toMatch(/reference: game\n[\s\S]*shrink: true/);
  expect(await graded(cwd, ["verify", "copy"])).toMatchObject({ score: 55, exitCode: 0 });
});

test("on Gradescope, scores equal check's, and hidden groups wait for the due date", async (context) => {
  const script = "grep -v two | tr a-z A-Z";
  const cwd = folder({ ...withSecrets(), "s/main.sh": script });
  const { root, results } = await autograder(context, cwd, "hw");
  const { score, tests, output_format } = await results({ "hw 1/main.sh": script });
  expect([score, output_format]).toEqual([15, "text"]);
  expect((await graded(cwd, ["check", "hw", "s", "--seed", "s3cret"])).score).toBe(15);
  expect(tests.map(({ name, visibility, score }) => [name, visibility, score])).toEqual([
    ["basic/one", "visible", 5],
    ["basic/two", "visible", 0],
    ["SECRET/x", "after_due_date", 5],
    ["random", "visible", 5],
  ]);
  expect(existsSync(join(root, "source/assignments/hw/examples"))).toBe(false);
});

test("on Gradescope, a program is not root, and reads neither goldens nor results", async (context) => {
  const { results } = await autograder(context, folder(withSecrets()), "hw");
  const script = `cd /autograder; [ $(id -u) = 0 ] && echo root
    cat source/assignments/hw/cases/one/expected/stdout submission_metadata.json 2>&1
    ls results 2>&1; true`;
  const { tests } = await results({ "main.sh": script });
  expect(tests[0].output.match(/\+ \d │ .*/g)).toEqual(
    Array(3).fill(expect.stringContaining("Permission denied")),
  );
});

test("on Gradescope, a submission that hangs on every case still gets results", async (context) => {
  const words = Array.from({ length: 40 }, (_, i) => `w${i}`);
  const { results } = await autograder(context, folder(shout({}, words)), "hw", "--minutes", "0.1");
  const { score, tests } = await results({ "main.sh": `read w; [ $w = w0 ] || sleep 20; echo W0` });
  expect([score, tests.length]).toEqual([0.25, 40]);
  expect(tests.at(-1).output).toContain("used up the time");
});

test("on Gradescope, the card game's example earns full marks", async (context) => {
  need(context, "g++", "make", "valgrind");
  const { root, results } = await autograder(context, folder(), "card-game");
  cpSync(fixture("card-game/examples/correct"), join(root, "submission"), { recursive: true });
  expect((await results({})).score).toBe(75);
  expect(
    read(root, "source/environment/install.sh")
      .match(/(?<=\|\| apt_later ).*/g)
      .map((name) => name.replaceAll("'", "")),
  ).toEqual(["make", "g++", "valgrind"]);
});

test("setup.sh installs the packages, and a Node in place of one that is too old", async (context) => {
  need(context, "curl");
  const cwd = folder(withSecrets({ packages: ["ruby"] }));
  const { root, run } = await autograder(context, cwd, "hw");

  // Stand-ins for apt, for the old Node, and for nodejs.org.
  const name = `node-v24.16.0-linux-${process.arch}`;
  const scripts = {
    "opt/old/node": "#!/bin/sh\nexit 1",
    "opt/old/apt-get": '#!/bin/sh\necho "$@" >> /opt/apt.log',
    [`${name}/bin/node`]: '#!/bin/sh\nexec /node/bin/node "$@"',
  };
  write(cwd, {
    ...scripts,
    "opt/mirror/latest-v24.x/SHASUMS256.txt": `${"0".repeat(64)}  ${name}.tar.gz\n`,
  });
  for (const path of Object.keys(scripts)) chmodSync(join(cwd, path), 0o755);
  const archive = join(cwd, `opt/mirror/latest-v24.x/${name}.tar.gz`);
  await execa("tar", ["-czf", archive, name], { cwd });
  const env = { PATH: "/opt/old:/usr/bin:/bin", NODEJS_ORG_MIRROR: "file:///opt/mirror" };
  expect((await run("setup.sh", env)).stdout).toContain("FAILED");

  const sum = createHash("sha256").update(readFileSync(archive)).digest("hex");
  write(cwd, { "opt/mirror/latest-v24.x/SHASUMS256.txt": `${sum}  ${name}.tar.gz\n` });
  expect(await run("setup.sh", env)).toMatchObject({ stderr: "", exitCode: 0 });
  expect(read(cwd, "opt/apt.log")).toMatch(/install .* curl .*install .* ruby/s);
  write(root, { "submission/main.sh": right });
  await run("run_autograder", env);
  expect(JSON.parse(read(root, "results/results.json")).score).toBe(20);
});

test.each([
  [{ "hw/cases/one/expected/stdout": "stale\n" }, "the reference fails basic/one"],
  [{ "hw/gen.sh": "exit 3" }, "the generator exited with status 3"],
])("an assignment that does not work is not exported: %#", async (files, message) => {
  const cwd = folder({ ...withSecrets(), ...files });
  const { stderr } = await grade(cwd, ["export", "gradescope", "hw", "--out", "a.zip"]);
  expect([stderr, existsSync(join(cwd, "a.zip"))]).toEqual([
    expect.stringContaining(message),
    false,
  ]);
});
