// A guessing game between real processes, since only they show who waits for whom.
import { execa } from "execa";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { folder, grade, graded, need } from "../helpers.ts";

const judge = `secret=$(tail -n 1 "$1"); [ -n "$secret" ] || exit 1
for turn in 1 2 3 4 5; do
  read -r guess || exit 43
  [ "$guess" = "$secret" ] && { echo yes; exit 42; }
  echo no
done
echo "five guesses were wrong" > "$3teammessage.txt"; exit 43`;
const guesser =
  "for n in 1 2 3; do echo $n; read -r reply < /dev/stdin; [ $reply = yes ] && break; done";

const game = (program, { script = judge, run = "sh main.sh", ...config } = {}) =>
  folder({
    "hw/assignment.yaml": stringify({
      version: 1,
      submission: { run },
      limits: { seconds: 0.3 },
      groups: [{ name: "game", points: 10, cases: "cases", interact: "sh {assignment}/judge.sh" }],
      ...config,
    }),
    "hw/judge.sh": script,
    "hw/sol/main.sh": guesser,
    "hw/cases/a/stdin": "1\n2\n3\n",
    "s/main.sh": program,
  });
const played = async (cwd, ...flags) =>
  (await graded(cwd, ["check", "hw", "s", ...flags])).checks[0];

test.each([
  ["guesses right", guesser, "passed", ""],
  [
    "reads the secret",
    "read -r secret; echo $secret",
    "timed-out",
    "still waiting for the program",
  ],
  [
    "guesses wrong, then loops",
    "for n in $(seq 9); do echo 9; done; sleep 20",
    "wrong-output",
    "five guesses were wrong",
  ],
  ["gives up", "echo 9", "wrong-output", "the judge rejected the output"],
  ["crashes first", "exit 3", "crashed", "status 3"],
  ["crashes after winning", `${guesser}; exit 3`, "crashed", "status 3"],
  ["hangs after winning", `${guesser}; sleep 20`, "timed-out", "still waiting after"],
])("a program that %s", async (_, program, status, message) => {
  expect(await played(game(program), "--jobs=1")).toMatchObject({
    status,
    message: expect.stringContaining(message),
  });
});

test("a program that forgets to flush is told so", async (context) => {
  need(context, "/usr/bin/python3");
  const { message } = await played(
    game("import os\nprint(2)\nos.read(0, 9)", { run: "python3 main.sh" }),
  );
  expect(message).toMatch(/"2" came out only once .* flush/);
});

test("so is one that spins once its input is closed", async (context) => {
  need(context, "/usr/bin/python3");
  const spins =
    "import os, time\nos.read(0, 9)\nend = time.time() + 3\nwhile time.time() < end: pass";
  expect(await played(game(spins, { run: "python3 main.sh" }))).toMatchObject({
    status: "timed-out",
    message: expect.stringContaining("flush"),
  });
});

test.each([
  ["dies", "exit 1", "the judge exited with status 1"],
  ["hangs", "sleep 30", "the judge was still waiting"],
])("a judge that %s is an error, and no zero", async (_, script, message) => {
  expect(await played(game(guesser, { script }))).toMatchObject({
    score: null,
    message: expect.stringContaining(message),
  });
});

test("a failing dialogue is shrunk, shown with who said what, and can be repeated", async () => {
  const cwd = game("echo 1; read -r a; echo 2; read -r b; echo $a$b", {
    solution: "sol",
    shrink: true,
  });
  const { counterexample } = await played(cwd, "--no-sandbox");
  expect([counterexample.stdin, counterexample.actual]).toEqual(["3\n", "1\n2\nnono\n"]);
  expect((await execa("sh", ["-c", counterexample.command], { cwd })).stdout).toBe("1\n2\nnono");
  expect((await grade(cwd, ["check", "hw", "s"])).stdout).toMatch(
    /you │ 1\n +judge │ no\n +you │ 2\n/,
  );
  expect((await grade(cwd, ["verify", "hw", "--update"])).exitCode).toBe(0);
});
