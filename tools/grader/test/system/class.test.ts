import { chmodSync, existsSync, readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  folder,
  grade,
  graded,
  need,
  needSandbox,
  read,
  right,
  shout,
  statuses,
  write,
} from "../helpers.ts";

const args = ["class", "hw", "in", "--out", "out", "--no-sandbox"];
const pair = { "in/a/main.sh": right, "in/b/main.sh": "cat" };

test("of two runs into one folder the second waits, and no released page stays in feedback/", async () => {
  const groups = [{ name: "covert", points: 1, cases: "cases", hidden: true }];
  const cwd = folder({ ...shout({ groups }, ["one"]), "in/a/main.sh": "sleep 2" });
  const first = grade(cwd, [...args, "--release"]);
  await expect.poll(() => existsSync(join(cwd, "out/seed.txt")), { timeout: 30_000 }).toBe(true);
  await Promise.all([first, grade(cwd, args)]);
  const pages = () =>
    readdirSync(join(cwd, "out/feedback")).map((name) => read(cwd, "out/feedback", name));
  expect(pages()).toEqual([expect.not.stringContaining("covert")]);

  await grade(
    write(cwd, { "out/feedback/a.html": "covert", "out/feedback/a.kept-1.html": "covert" }),
    args,
  );
  expect(pages()).toEqual([expect.not.stringContaining("covert")]);
  expect(readdirSync(join(cwd, "out/kept-feedback"))).toEqual(["a.kept-1.html", "a.kept-2.html"]);
});

test("without bubblewrap, class stops and says how to get it", async () => {
  const cwd = folder({ ...shout(), ...pair });
  const { stderr, exitCode } = await grade(cwd, args.slice(0, -1), { PATH: cwd });
  expect([exitCode, existsSync(join(cwd, "out"))]).toEqual([2, false]);
  expect(stderr).toContain("apt-get install bubblewrap");
});

test("a bubblewrap that is too old is named as such", async () => {
  const cwd = folder({ ...shout(), ...pair, bwrap: "#!/bin/sh\necho '--unshare-all --tmpfs'" });
  chmodSync(join(cwd, "bwrap"), 0o755);
  const { stderr } = await grade(cwd, args.slice(0, -1), { PATH: cwd });
  expect(stderr).toContain("needs version 0.5 or later");
});

test("a valgrind that does not work stops a class before it starts", async () => {
  const groups = [{ name: "memory", points: 10, cases: "cases", memcheck: true }];
  const cwd = folder({
    ...shout({ groups, submission: { run: "./main.sh" } }),
    ...pair,
    "kit/bin/x": "",
  });
  symlinkSync("/usr/bin/false", join(cwd, "kit/bin/valgrind"));
  chmodSync(cwd, 0o755);
  const { stderr, exitCode } = await grade(cwd, [...args, "--toolchain", "kit"]);
  expect([exitCode, stderr.includes("valgrind does not work")]).toEqual([2, true]);
});

test("the grader's own trouble is a blank and exit 2, and the others are graded", async (context) => {
  need(context, "valgrind");
  const groups = [{ name: "memory", points: 10, cases: "cases", memcheck: true }];
  const files = { "in/a/main.sh": `#!/bin/sh\n${right}`, "in/b/main.sh": "#!/bin/sh\ncat" };
  const cwd = folder({ ...shout({ groups, submission: { run: "./main.sh" } }), ...files });
  expect((await grade(cwd, args)).exitCode).toBe(2);
  expect(read(cwd, "out/grades.csv")).toContain("\na,,10,\nb,0,10,0\n");
});

/** Prints what differs in every run and in every build, so a report shows what was run again. */
const telltale = {
  ...shout({ submission: { build: "od -An -N8 -tx8 /dev/urandom > built" } }),
  "in/a/main.sh": "cat built; od -An -N8 -tx8 /dev/urandom",
  "in/b/main.sh": "cat built; od -An -N8 -tx8 /dev/urandom # b",
};

test("a regrade runs only what changed", async () => {
  const cwd = folder(telltale);
  const printed = async (...more) =>
    (await graded(cwd, [...args, ...more])).report.results.flatMap(({ checks }) =>
      checks.map(({ evidence }) => evidence.actual.split("\n")),
    );
  let last = await printed();
  async function redoneAfter(files, ...more) {
    write(cwd, files);
    const before = last;
    last = await printed(...more);
    return last
      .map(([build, run], i) =>
        build !== before[i][0] ? "build" : run !== before[i][1] ? "run" : "-",
      )
      .join(" ");
  }
  const yaml = read(cwd, "hw/assignment.yaml");
  expect(await redoneAfter({})).toBe("- - - -");
  expect(await redoneAfter({ "hw/cases/one/expected/stdout": "1\n" })).toBe("- - - -");
  expect(await redoneAfter({ "hw/cases/two/stdin": "2\n" })).toBe("- run - run");
  expect(await redoneAfter({ "in/b/new": "" })).toBe("- - build build");
  expect(await redoneAfter({ "hw/assignment.yaml": `${yaml}limits: { seconds: 3 }` })).toBe(
    "run run run run",
  );
  expect(await redoneAfter({}, "--no-cache")).toBe("build build build build");
});

test("an interrupted class resumes with the same seed and the work that was done", async () => {
  const cwd = folder({ ...telltale, "in/b/main.sh": "sleep 5" });
  const first = grade(cwd, [...args, "--jobs", "1"]);
  const runs = join(cwd, ".cache/goldleaf/runs");
  // A name with a dot is a file that is still being written.
  const cached = () =>
    (existsSync(runs) ? readdirSync(runs) : [])
      .filter((name) => !name.includes("."))
      .map((name) => read(runs, name))
      .join();
  // Only a's runs print two random words.
  await expect.poll(cached, { timeout: 30_000 }).toMatch(/( \w{16}\n){2}/);
  first.kill("SIGINT");
  expect((await first).exitCode).toBe(130);

  const kept = cached();
  const seed = read(cwd, "out/seed.txt").trim();
  const { report, checks } = await graded(write(cwd, { "in/b/main.sh": right }), args);
  expect([report.seed, kept.includes(checks[0].evidence.actual)]).toEqual([seed, true]);
});

test("grades are the same at any --jobs", async (context) => {
  needSandbox(context);
  const busy = `i=0; while [ $i -lt 25000 ]; do i=$((i+1)); done; ${right}`;
  const students = Array.from({ length: 24 }, (_, i) => [
    `in/s${i}/main.sh`,
    `${i % 8 ? busy : "cat"} # ${i}`,
  ]);
  const cwd = folder({ ...shout({ limits: { seconds: 0.5 } }), ...Object.fromEntries(students) });
  const at = async (jobs) =>
    (await graded(cwd, [...args.slice(0, -1), "--no-cache", "--jobs", jobs])).report.results.map(
      statuses,
    );
  const alone = await at("1");
  expect(alone.flat().filter((status) => status === "passed")).toHaveLength(42);
  expect(await at("48")).toEqual(alone);
});

test("a zero that a missing file caused is pointed out, and old reports are no student", async () => {
  const cwd = folder({
    ...shout({ submission: { files: ["main.sh", "README"] } }),
    ...pair,
    "in/c/notes.txt": right,
  });
  await grade(cwd, [...args, "--out", "in/old"]);
  const { stdout } = await grade(cwd, args);
  expect(stdout).toMatch(/3 submissions[\s\S]*! c: main.sh is missing/);
  expect(stdout).not.toContain("README");
});
