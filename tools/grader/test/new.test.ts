import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import manifest from "../../../package.json" with { type: "json" };
import { folder, grade, graded, read, start, write } from "./helpers.ts";

test("a new assignment verifies as it is, and takes inputs that are dropped in", async () => {
  const cwd = folder();
  await grade(cwd, ["new", "hw"]);
  expect((await grade(cwd, ["verify", "hw"])).exitCode).toBe(0);

  rmSync(join(cwd, "hw/cases/example"), { recursive: true });
  write(cwd, {
    "hw/cases/a.txt": "1 2\n",
    "hw/cases/b": "5\n",
    "hw/cases/c.in": "7\n",
    "hw/cases/c.out": "7\n",
  });
  expect((await grade(cwd, ["verify", "hw"])).stderr).toContain("--update");
  expect((await grade(cwd, ["verify", "hw", "--update"])).exitCode).toBe(0);
  const goldens = ["a", "b", "c"].map((name) => read(cwd, "hw/cases", name, "expected/stdout"));
  expect(goldens).toEqual(["3\n", "5\n", "7\n"]);

  write(cwd, { "s/main.mjs": read(cwd, "hw/solution.mjs") });
  expect((await graded(cwd, ["check", "hw", "s"])).score).toBe(10);
});

test("new overwrites nothing", async () => {
  const cwd = folder({ "hw/assignment.yaml": "mine" });
  expect([(await grade(cwd, ["new", "hw"])).exitCode, read(cwd, "hw/assignment.yaml")]).toEqual([
    2,
    "mine",
  ]);
});

test("the JSON Schema asks for what the validator asks for", async () => {
  const cwd = folder();
  await grade(cwd, ["new", "hw"]);
  const schema = JSON.parse(read(cwd, "hw/assignment.schema.json"));
  expect(schema).toMatchObject({
    required: ["version", "groups"],
    additionalProperties: false,
  });
  expect(schema.properties.compare.enum).toEqual(["exact", "lines", "loose", "tokens"]);
});

test("--help says which outputs are for staff only", async () => {
  const { stdout } = await grade(folder(), ["class", "--help"]);
  expect(stdout.replace(/\s+/g, " ")).toMatch(
    /--json [^-]*staff only.*--junit [^-]*staff only.*--out [^-]*staff only/,
  );
});

test.each(["game", "animal", "grade"])("%s --version is the package's", async (name) => {
  expect((await start(name, ["--version"])).stdout).toBe(`${manifest.version}\n`);
});

test.each([
  "",
  "verify",
  "check",
  "class",
  "audit",
  "new",
  "export",
  "export gradescope",
  "export student",
])("grade %s --help has an example", async (verb) => {
  const { stdout, exitCode } = await grade(folder(), [
    ...verb.split(" ").filter(Boolean),
    "--help",
  ]);
  expect([exitCode, stdout]).toEqual([0, expect.stringMatching(`Examples?:\n  grade ${verb}`)]);
});
