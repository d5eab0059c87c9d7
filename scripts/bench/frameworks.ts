// A class of 40 in a unit-test lab, graded by the framework's name, against the framework's usual commands.
import { report } from "./measure.ts";
import { raceClass, type SmallClass } from "./small-class.ts";

const students = 40;
const tenTests = (test: (n: number) => string) =>
  Array.from({ length: 10 }, (_, n) => test(n)).join("\n");

interface Lab extends Pick<SmallClass, "submission" | "bare"> {
  language: string;
  testFile: [name: string, code: string];
  target: number;
}

const junitJar = "/usr/share/java/junit-platform-console-standalone.jar";

const labs: Record<string, Lab> = {
  junit: {
    language: "java",
    submission: (n) => ({
      "Calc.java": `class Calc { int student = ${n}; static int twice(int x) { return 2 * x; } }`,
    }),
    testFile: [
      "CalcTest.java",
      `import org.junit.jupiter.api.*;
class CalcTest {\n${tenTests((n) => `@Test void t${n}() { Assertions.assertEquals(${2 * n}, Calc.twice(${n})); }`)} }`,
    ],
    bare: `javac -cp ${junitJar} *.java; java -cp ${junitJar}:. org.junit.platform.console.ConsoleLauncher -c CalcTest --reports-dir results`,
    target: 0.75,
  },
  googletest: {
    language: "cpp",
    submission: (n) => ({
      "calc.h": "int twice(int);\n",
      "calc.cpp": `#include "calc.h"\nint student = ${n};\nint twice(int x) { return 2 * x; }\n`,
    }),
    testFile: [
      "calc_test.cpp",
      `#include <gtest/gtest.h>\n#include "calc.h"\n${tenTests((n) => `TEST(Calc, t${n}) { EXPECT_EQ(twice(${n}), ${2 * n}); }`)}`,
    ],
    bare: "g++ *.cpp -lgtest -lgtest_main -pthread -o tests; ./tests --gtest_output=xml",
    target: 0.5,
  },
  pytest: {
    language: "python",
    submission: (n) => ({ "calc.py": `student = ${n}\ndef twice(x): return 2 * x\n` }),
    testFile: [
      "test_calc.py",
      `from calc import twice\n${tenTests((n) => `def test_${n}(): assert twice(${n}) == ${2 * n}`)}`,
    ],
    bare: "python3 -m pytest --junitxml=results.xml",
    target: 1.6,
  },
};

for (const [tests, { language, testFile, target, ...lab }] of Object.entries(labs)) {
  const solution = Object.entries(lab.submission(-1)).map(([name, code]) => [
    `solution/${name}`,
    code,
  ]);
  const files = { ...Object.fromEntries(solution), [`tests/${testFile[0]}`]: testFile[1] };
  const groups = [{ name: "unit", points: 10, tests, provide: "tests" }];
  const config = { language, solution: "solution", groups };
  const bare = `cp "$0"/tests/* .; ${lab.bare}`;
  const times = await raceClass(
    { ...lab, students, files, config, bare },
    tests === "pytest" ? 3 : 1,
  );
  report(`${students} submissions to a ${tests} lab / xargs`, times, target);
}
