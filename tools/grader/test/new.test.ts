import { expect, test } from "vitest";
import { folder, read } from "./helpers.ts";
import { grade } from "./shout-in-process.ts";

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
  expect(schema.properties.compare.enum).toEqual([
    "exact",
    "trimmed",
    "lines",
    "loose",
    "tokens",
    "numbers",
    "contains",
    "pattern",
  ]);
});

test("--help says which outputs are for staff only", async () => {
  const { stdout } = await grade(folder(), ["class", "--help"]);
  expect(stdout.replace(/\s+/g, " ")).toMatch(
    /--json [^-]*staff only.*--junit [^-]*staff only.*--out [^-]*staff only/,
  );
});

test.each([
  "",
  "verify",
  "check",
  "class",
  "publish",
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
