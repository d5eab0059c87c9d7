// An assignment's own requirements.txt and package.json, under bubblewrap and in containers.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import {
  folder,
  grade,
  graded,
  lacks,
  needContainers,
  needSandbox,
  shout,
  tgz,
  write,
  zip,
} from "../helpers.ts";

const slow = { timeout: 600_000 };
const classArgs = ["class", "hw", "class", "--out", "out"];

const wheel = (version, method) =>
  zip({
    "loud.py": `def shout(text): return text.${method}()\n`,
    [`loud-${version}.dist-info/METADATA`]: `Metadata-Version: 2.1\nName: loud\nVersion: ${version}\n`,
    [`loud-${version}.dist-info/WHEEL`]:
      "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    [`loud-${version}.dist-info/RECORD`]: "",
  });

const usesLoud = "import loud\nprint(loud.shout(input()))\n";

async function pythonCourse(context, requirements) {
  needSandbox(context);
  if (!existsSync("/usr/lib/python3/dist-packages/pip")) lacks(context, "python3-pip");
  return folder({
    ...shout({ reference: "python3 {assignment}/own.py", submission: { run: "python3 main.py" } }),
    "hw/own.py": usesLoud,
    "hw/requirements.txt": requirements,
    "hw/wheels/loud-1.0-py3-none-any.whl": await wheel("1.0", "upper"),
    "class/ann/main.py": usesLoud,
    "class/bob/main.py": "import quiet\n",
    "class/bob/requirements.txt": "quiet\n",
  });
}

const usesNpm = 'process.stdout.write(require("loud")(require("fs").readFileSync(0, "utf8")))';

const offline = "--no-index\n--find-links wheels\n";
const scoresOf = ({ report }) => report.results.map(({ score }) => score);

describe.for([
  ["bubblewrap", [], () => {}],
  ["a container", ["--container"], needContainers],
])("in %s", ([, flags, needLevel]) => {
  test(
    "students and the instructor's commands get requirements.txt, as PowerShell saves it",
    slow,
    async (context) => {
      needLevel(context);
      const text =
        `\ufeff# Ours\n${offline}gradescope-utils>=0.3\nloud>=1  # to shout\n`.replaceAll(
          "\n",
          "\r\n",
        );
      const cwd = await pythonCourse(context, Buffer.from(text, "utf16le"));
      expect((await grade(cwd, ["verify", "hw", ...flags])).exitCode).toBe(0);
      expect(scoresOf(await graded(cwd, [...classArgs, ...flags]))).toEqual([10, 0]);
    },
  );

  test("a requirement that does not exist stops the class, and is named", slow, async (context) => {
    needLevel(context);
    const cwd = await pythonCourse(context, `${offline}loud==7\n`);
    const { exitCode, stderr } = await grade(cwd, [...classArgs, ...flags]);
    expect([exitCode, stderr]).toEqual([
      2,
      expect.stringContaining("pip finds no package loud==7"),
    ]);
  });

  test("package.json is installed, without its packages' scripts", slow, async (context) => {
    needSandbox(context);
    needLevel(context);
    const scripts = { postinstall: "echo 'module.exports = String' > index.js" };
    const cwd = folder({
      ...shout({ reference: "node {assignment}/own.js", submission: { run: "node main.js" } }),
      "hw/own.js": usesNpm,
      "hw/package.json": JSON.stringify({ dependencies: { loud: "file:loud.tgz" } }),
      "hw/loud.tgz": await tgz({
        "package/package.json": JSON.stringify({ name: "loud", version: "1.0.0", scripts }),
        "package/index.js": "module.exports = (text) => text.toUpperCase()",
      }),
      "class/ann/main.js": usesNpm,
    });
    expect(scoresOf(await graded(cwd, [...classArgs, ...flags]))).toEqual([10]);
  });
});

test(
  "the packages are listed and installed once, and a regrade keeps their versions",
  slow,
  async (context) => {
    const cwd = await pythonCourse(context, "loud\n");
    write(cwd, { "index/loud-1.0-py3-none-any.whl": await wheel("1.0", "upper") });
    const env = { PIP_NO_INDEX: "1", PIP_FIND_LINKS: join(cwd, "index") };
    expect((await grade(cwd, classArgs, env)).stderr).toContain(
      "into Goldleaf's cache, once: loud",
    );
    write(cwd, { "index/loud-2.0-py3-none-any.whl": await wheel("2.0", "lower") });
    const again = await graded(cwd, [...classArgs, "--no-cache"], env);
    expect([scoresOf(again), again.stderr]).toEqual([[10, 0], ""]);
  },
);

test("what the machine has already is not installed, and a package of source never is", async (context) => {
  const cwd = await pythonCourse(context, "pip>=1\n");
  expect((await grade(cwd, classArgs)).stderr).not.toContain("Installing");
  write(cwd, { "hw/requirements.txt": "own @ file:///nowhere/own.tar.gz\n" });
  const { exitCode, stderr } = await grade(cwd, classArgs);
  expect([exitCode, stderr]).toEqual([
    2,
    expect.stringContaining("runs no package's own install script"),
  ]);
  expect(readdirSync(join(cwd, ".cache/goldleaf"))).not.toContain("packages");
});
