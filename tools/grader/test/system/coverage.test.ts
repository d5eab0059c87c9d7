import { expect, test } from "vitest";
import { folder, graded, need } from "../helpers.ts";

async function check(command, coverage, files, build) {
  const groups = [{ name: "tests", points: 1, command, coverage }];
  const yaml = JSON.stringify({ version: 1, submission: { build }, groups });
  return (await graded(folder({ "hw/assignment.yaml": yaml, ...files }), ["check", "hw", "s"]))
    .checks[0];
}

const library = `int used(int x) {
  return x + 1;
}
int unused(int x) {
  return x - 1;
}
`;

test.for(["gcc", "clang"])("C, built by %s", async (compiler, context) => {
  need(context, compiler, compiler === "gcc" ? "gcov" : "llvm-cov");
  const files = {
    "s/lib.c": library,
    "s/test.c": "int used(int); int main() { return used(-1); }",
  };
  const found = await check("./t", ["lib.c"], files, `${compiler} -O2 lib.c test.c -o t`);
  expect(found).toMatchObject({
    status: "passed",
    message: "50% of the lines in lib.c ran; never called: unused (lib.c:4)",
  });
});

test("Python, with a file that is never imported and a command that fails", async (context) => {
  need(context, "/usr/bin/python3");
  const files = {
    "s/a.py":
      "class A:\n    def used(self):\n        return 1\n    def unused(self):\n        return 2\n",
    "s/b.py": "def far():\n    return 3\n",
    "s/test_a.py": "import a\nassert a.A().used() == 2\n",
  };
  const { score, message } = await check("python3 test_a.py", ["*.py", "!test_*"], files);
  expect(score).toBe(0);
  expect(message).toMatch(
    /failed; 57% of the lines in a.py, b.py ran; never called: .*unused\(\) \(a.py:4\), far\(\) \(b.py:1\)$/,
  );
});

test("a command may say in its own words why it fails", async () => {
  const found = await check("echo log; echo 'Goldleaf: no README'; exit 1", undefined, {
    "s/a": "",
  });
  expect(found).toMatchObject({ score: 0, message: "no README", log: "log" });
});
