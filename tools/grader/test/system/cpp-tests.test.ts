// What tests in C++ need beyond the agreement with their plain command.
import { execa } from "execa";
import { expect, test } from "vitest";
import { stringify } from "yaml";
import { folder, graded, under } from "../helpers.ts";
import { failuresOf, needLab } from "./labs.ts";

const assignment = (more = {}) =>
  stringify({
    version: 1,
    language: "cpp",
    solution: "solution",
    groups: [{ name: "unit", points: 2, tests: "googletest", provide: "tests" }],
    ...more,
  });

const slow = { timeout: 600_000 };

test("a row that the student's code names is known by its place", slow, async (context) => {
  needLab(context, "googletest");
  const calc = (prefix, body) => ({
    "calc.h": "#include <string>\nstd::string label(int);\nint square(int);\n",
    "calc.cpp": `#include "calc.h"\nstd::string label(int n) { return "${prefix}" + std::to_string(n); }\nint square(int n) { return ${body}; }\n`,
  });
  const cwd = folder({
    "hw/assignment.yaml": assignment(),
    "hw/tests/calc_test.cpp": `#include <gtest/gtest.h>
#include "calc.h"
struct Square : testing::TestWithParam<int> {};
TEST_P(Square, Fits) { EXPECT_EQ(square(GetParam()), GetParam() * GetParam()); }
INSTANTIATE_TEST_SUITE_P(Small, Square, testing::Values(2, 3), [](auto& row) { return label(row.param); });`,
    ...under("hw/solution", calc("Of", "n * n")),
    ...under("student", calc("Number", "n * 2")),
  });
  const { checks } = await graded(cwd, ["check", "hw", "student"]);
  expect(checks.map(({ name, status }) => [name, status])).toEqual([
    ["Small/Square.Fits/Of2", "passed"],
    ["Small/Square.Fits/Of3", "wrong-output"],
  ]);
});

test("Try it compiles with the options of grading", slow, async (context) => {
  needLab(context, "googletest");
  // The header needs C++20, the source is not legal C++, and the test needs both variables.
  const calc = (body) => ({
    "calc.h": 'extern "C" int square(int);\nconsteval int three() { return THREE; }\n',
    "calc.c": `int square(int new) { return ${body}; }\n`,
  });
  const cwd = folder({
    "hw/assignment.yaml": assignment({
      env: { CXXFLAGS: "-DTHREE=3", LDLIBS: "-Wl,--defsym=other=square" },
    }),
    "hw/tests/calc_test.cpp":
      '#include <gtest/gtest.h>\n#include "calc.h"\nextern "C" int other(int);\nTEST(Square, Três) { EXPECT_EQ(other(three()), square(1) * 9); }\n',
    ...under("hw/solution", calc("new * new")),
    ...under("student", calc("new * 7")),
  });
  const [{ command, message }] = failuresOf(await graded(cwd, ["check", "hw", "student"]));
  expect(message).toContain("21 == 63");
  const { stdout } = await execa("bash", ["-c", command], { cwd, reject: false });
  expect(stdout).toMatch(/Which is: 21[\s\S]*Which is: 63/);
});
