// Whole classes in containers. Each assignment's image is built from its own description, with Debian's packages.
import { once } from "node:events";
import { chmodSync, cpSync, existsSync, mkdirSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { isRunning, startNode, uniqueSleep } from "../../../../test/isolation.ts";
import {
  folder,
  grade,
  graded,
  locate,
  need,
  needContainers,
  right,
  root,
  shout,
  statuses,
} from "../helpers.ts";
import { labFiles, labs, needLab } from "./labs.ts";

const slow = { timeout: 900_000 };
const classArgs = ["class", "hw", "class", "--out", "out"];
const shoutingClass = (config) => folder({ ...shout(config), "class/ann/main.sh": right });

/** Each lab builds an image of its own, so all of them are run only with GOLDLEAF_ALL_LABS=1. Debian has no Catch2 3. */
const labNames = process.env.GOLDLEAF_ALL_LABS
  ? Object.keys(labs).filter((name) => name !== "catch3")
  : ["pytest", "googletest"];

const gradesOf = ({ report }) =>
  report.results.map((result) => [result.submission, result.score, statuses(result)]);

test.for(labNames)(
  "the %s lab gets the grades that it gets under bubblewrap",
  slow,
  async (name, context) => {
    needContainers(context);
    needLab(context, name);
    const cwd = folder(labFiles(name));
    const inContainers = await graded(cwd, [...classArgs, "--container"]);
    expect(inContainers.report.isolation).toBe("container");
    expect(gradesOf(inContainers)).toEqual(gradesOf(await graded(cwd, classArgs)));
  },
);

test(
  "with only Node and Docker's client on the PATH, a class is graded in containers",
  slow,
  async (context) => {
    needContainers(context);
    need(context, "docker");
    const cwd = folder(labFiles("pytest"));
    // This builds the image, if no other test has.
    await grade(cwd, ["doctor", "hw", "--container"]);
    const socket = join(cwd, "engine.sock");
    const service = execa("podman", ["system", "service", "--time=120", `unix://${socket}`], {
      reject: false,
    });
    onTestFinished(() => void service.kill());
    await expect.poll(() => existsSync(socket), { timeout: 30_000 }).toBe(true);
    mkdirSync(join(cwd, "bin"));
    symlinkSync(process.execPath, join(cwd, "bin/node"));
    symlinkSync(locate("docker"), join(cwd, "bin/docker"));
    const env = { PATH: join(cwd, "bin"), DOCKER_HOST: `unix://${socket}`, GOLDLEAF_ENGINE: "" };
    const { report } = await graded(cwd, classArgs, env);
    expect([report.isolation, report.results.map(({ score }) => score)]).toEqual([
      "container",
      [0, 2, 2, 2, 2, 3, 2, 2],
    ]);
  },
);

test(
  "an image without Node gets numpy and pandas from `packages`, and is built once",
  slow,
  async (context) => {
    needContainers(context);
    const image = "localhost/goldleaf-test-without-node";
    const code = (method) =>
      `import numpy, pandas\nprint(pandas.Series(numpy.array([input()])).str.${method}()[0])\n`;
    const cwd = folder({
      ...shout({
        image,
        packages: ["python3-numpy", "python3-pandas"],
        reference: undefined,
        solution: "solution",
        submission: { run: "python3 main.py" },
        limits: { seconds: 10 },
      }),
      Containerfile: `FROM ${process.env.GOLDLEAF_BASE_IMAGE}\nRUN rm -r /usr/local/bin/* /usr/local/lib/node_modules\n`,
      "hw/solution/main.py": code("upper"),
      "class/ann/main.py": code("swapcase"),
      "class/bob/main.py": code("lower"),
    });
    await execa("podman", ["build", "--tag", image, cwd]);
    const { report } = await graded(cwd, classArgs);
    expect([report.isolation, report.results.map(({ score }) => score)]).toEqual([
      "container",
      [10, 0],
    ]);
    expect((await grade(cwd, classArgs)).stderr).not.toContain("Building");
  },
);

test.for(["SIGINT", "SIGKILL"])(
  "after %s in the middle of a class, no container stays",
  async (signal, context) => {
    needContainers(context);
    const time = uniqueSleep();
    const cwd = folder({
      ...shout({ limits: { seconds: 10 } }),
      ...Object.fromEntries(
        [1, 2, 3, 4, 5].map((n) => [
          `class/s${n}/main.sh`,
          n < 4 ? `${right} # ${n}` : `exec sleep ${time} # ${n}`,
        ]),
      ),
    });
    const listed = async (...more) =>
      (
        await execa("podman", ["ps", "--all", "--filter=label=goldleaf", "--quiet", ...more])
      ).stdout.split("\n");
    const running = grade(cwd, [...classArgs, "--container"]);
    await expect.poll(() => isRunning(time), { timeout: 120_000 }).toBe(true);
    const { stdout: pids } = await execa("pgrep", ["-P", `${running.pid}`, "-a"]);
    const names = [...pids.matchAll(/--name=(\S+)/g)].map(([, name]) => `--filter=name=${name}`);
    expect((await listed(...names)).length).toBeGreaterThan(1);
    running.kill(signal);
    await running;
    await expect
      .poll(() => listed(...names), { timeout: signal === "SIGINT" ? 1000 : 20_000 })
      .toEqual([""]);
  },
);

test("a program that the engine has no memory for gets no score, and not a zero", async (context) => {
  needContainers(context);
  // Only this test's containers are short of memory, and the program ends by itself within its limit.
  const cwd = folder({
    ...shout({}, ["one"]),
    "s/main.sh": `set -e; head -c 250000000 /dev/zero | tail -c 250000000 > /dev/null; ${right}`,
    "bin/podman": `#!/bin/sh\n[ "$1" != run ] || { shift; set -- run --memory=160m --memory-swap=160m "$@"; }\nexec ${locate("podman")} "$@"`,
  });
  chmodSync(join(cwd, "bin/podman"), 0o755);
  const args = ["check", "hw", "s", "--container", "--no-cache"];
  const { score, checks } = await graded(cwd, args, { PATH: `${cwd}/bin:${process.env.PATH}` });
  expect([score, checks[0].message]).toEqual([null, expect.stringContaining("ran out of memory")]);
  expect((await graded(cwd, args)).score).toBe(10);
});

async function expectRefusal(running, cwd, message) {
  const { exitCode, stderr } = await running;
  expect([exitCode, stderr, existsSync(join(cwd, "out/grades.csv"))]).toEqual([
    2,
    expect.stringMatching(message),
    false,
  ]);
}

test("an engine that is not running is named, with its cure", async (context) => {
  need(context, "docker");
  const cwd = shoutingClass();
  const env = { GOLDLEAF_ENGINE: "docker", DOCKER_HOST: `unix://${cwd}/none.sock` };
  await expectRefusal(
    grade(cwd, [...classArgs, "--container"], env),
    cwd,
    /not running.*Start it.*grade doctor/s,
  );
  expect(await grade(cwd, ["doctor", "--container"], env)).toMatchObject({
    exitCode: 2,
    stdout: expect.stringContaining("✗ The engine of docker is not running"),
  });
});

test("a socket that the user may not open is named, with its cure", async (context) => {
  needContainers(context);
  need(context, "docker");
  const cwd = shoutingClass();
  const server = createServer().listen(join(cwd, "closed.sock"));
  onTestFinished(() => server.close());
  await once(server, "listening");
  chmodSync(join(cwd, "closed.sock"), 0o600);
  for (const path of ["package.json", "tools/grader/dist"])
    cpSync(join(root, path), join(cwd, "install", path), { recursive: true });
  const env = {
    GOLDLEAF_ENGINE: "docker",
    DOCKER_HOST: `unix://${cwd}/closed.sock`,
    PATH: join(locate("docker"), ".."),
  };
  const args = ["install/tools/grader/dist/grade.cjs", ...classArgs, "--container"];
  await expectRefusal(
    startNode(cwd, args, { asRoot: false, env }),
    cwd,
    /may not open the socket.*usermod/,
  );
});

test("an image that cannot be had is named, with its cure", async (context) => {
  needContainers(context);
  const registry = createServer((_, response) => response.writeHead(404).end()).listen(
    0,
    "127.0.0.1",
  );
  onTestFinished(() => registry.close());
  await once(registry, "listening");
  const cwd = shoutingClass({ image: `127.0.0.1:${registry.address().port}/none` });
  await expectRefusal(grade(cwd, classArgs), cwd, /cannot get the image .*none.*the `image` in/s);
});

test("a package that does not exist is named, with its cure", async (context) => {
  needContainers(context);
  const cwd = shoutingClass({ packages: ["no-such-package-at-all"] });
  await expectRefusal(
    grade(cwd, [...classArgs, "--container"]),
    cwd,
    /apt has no package no-such-package-at-all there. Correct `packages`/,
  );
});

test("with neither bubblewrap nor an engine, a class is refused, and doctor says what to install", async () => {
  const cwd = shoutingClass();
  const env = { PATH: cwd, GOLDLEAF_ENGINE: "" };
  await expectRefusal(
    grade(cwd, classArgs, env),
    cwd,
    /bubblewrap.*Neither Docker nor Podman.*grade doctor/s,
  );
  expect(await grade(cwd, ["doctor"], env)).toMatchObject({
    exitCode: 2,
    stdout: expect.stringContaining("cannot be graded here"),
  });
});
