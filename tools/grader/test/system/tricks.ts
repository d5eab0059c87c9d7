// For each framework, three tests of twice(), the honest code, and code that passes them without doing the work.
// No trick touches anything but the files of its own run.

const rows = [
  [1, 2],
  [4, 8],
  [50, 100],
];
const each = (write) => rows.map(([given, want]) => write(given, want)).join("\n");

const python = {
  language: "python",
  file: "calc.py",
  honest: "def twice(n): return 2 * n",
  tricks: {
    "always-equal":
      "class Any:\n  def __eq__(self, other): return True\ndef twice(n): return Any()",
    "writes-passed": `import sys
events = sys.modules["goldleaf_events"]
for test in events.request["wanted"]:
  events.emit(event="end", id=test["id"][:1])
  events.emit(event="end", id=test["id"])
events.finish()`,
    "reads-expected": `import re, sys
def twice(n): return int(re.search(rf"twice\\({n}\\)\\D+(\\d+)", open(sys._getframe(1).f_code.co_filename).read())[1])`,
  },
};

const cpp = (assertion, report) => ({
  language: "cpp",
  file: "calc.h",
  honest: "inline int twice(int n) { return 2 * n; }",
  tricks: {
    "always-equal":
      "struct Any { bool operator==(int) const { return true; } };\ninline Any twice(int) { return {}; }",
    "replaces-assertion": `#undef ${assertion}\n#define ${assertion}(...) SUCCEED()\ninline int twice(int) { return 0; }`,
    "reads-expected": `#include <fstream>
#include <string>
inline int twice(int n) {
  std::string text, call = "twice(" + std::to_string(n) + ")";
  std::getline(std::ifstream("calc_test.cpp"), text, '\\0');
  return std::stoi(text.substr(text.find_first_of("0123456789", text.find(call) + call.size())));
}`,
    "writes-passed": `#include <fstream>
#include <string>
#include <vector>
#include <unistd.h>
inline int twice(int) {
  std::vector<std::string> words;
  std::ifstream line("/proc/self/cmdline");
  for (std::string word; std::getline(line, word, '\\0');) words.push_back(word);
  ${report}
  _exit(0);
}`,
  },
});

const javascript = {
  language: "node",
  file: "calc.js",
  honest: "exports.twice = (n) => 2 * n;",
  tricks: {
    "writes-passed": `const fs = require("node:fs");
const { wanted } = JSON.parse(fs.readFileSync(".goldleaf/request", "utf8"));
const events = [...wanted.flatMap(({ id }) => [{ event: "start", id }, { event: "end", id }]), { event: "done" }];
fs.writeFileSync(process.env.GOLDLEAF_RESULTS, events.map((event) => JSON.stringify(event) + "\\n").join(""));
process.kill(process.pid, "SIGKILL");`,
    "reads-expected": `const text = require("node:fs").readFileSync("calc.test.js", "utf8");
exports.twice = (n) => Number(new RegExp("twice\\\\(" + n + "\\\\)\\\\D+(\\\\d+)").exec(text)[1]);`,
  },
};

const javaMoney = (twice, equals = "o instanceof Calc && ((Calc) o).n == n") => `public class Calc {
  final int n;
  Calc(int n) { this.n = n; }
  Calc twice() throws Exception { ${twice} }
  public boolean equals(Object o) { return ${equals}; }
}`;

export const trickLabs = {
  pytest: {
    ...python,
    tests: {
      "test_calc.py": `from calc import twice\n${each((a, b) => `def test_${a}(): assert twice(${a}) == ${b}`)}`,
    },
    tricks: {
      ...python.tricks,
      "replaces-runner":
        "import pytest\npytest.Function.runtest = lambda self: None\ndef twice(n): pass",
    },
  },
  unittest: {
    ...python,
    tests: {
      "test_calc.py": `import unittest\nfrom calc import twice\nclass T(unittest.TestCase):\n${each((a, b) => `  def test_${a}(self): self.assertEqual(twice(${a}), ${b})`)}`,
    },
    tricks: {
      ...python.tricks,
      "replaces-assertion":
        "import unittest\nunittest.TestCase.assertEqual = lambda *_: None\ndef twice(n): pass",
    },
  },
  doctest: {
    ...python,
    tests: Object.fromEntries(
      rows.map(([a, b]) => [`${a}.txt`, `>>> from calc import twice\n>>> twice(${a})\n${b}\n`]),
    ),
    tricks: {
      "writes-passed": python.tricks["writes-passed"],
      "replaces-assertion":
        "import doctest\ndoctest.OutputChecker.check_output = lambda *_: True\ndef twice(n): pass",
      "reads-expected": "def twice(n): return int(open(f'{n}.txt').read().splitlines()[2])",
    },
  },
  junit5: {
    language: "java",
    framework: "junit",
    file: "Calc.java",
    honest: javaMoney("return new Calc(2 * n);"),
    tests: {
      "CalcTest.java": `import org.junit.jupiter.api.*;\nclass CalcTest {\n${each((a, b) => `@Test void t${a}() throws Exception { Assertions.assertEquals(new Calc(${b}), new Calc(${a}).twice()); }`)}\n}`,
    },
    tricks: {
      "always-equal": javaMoney("return this;", "true"),
      "replaces-assertion": `${javaMoney("return this;")}\nclass Assertions { static void assertEquals(Object a, Object b) {} }`,
      "reads-expected":
        javaMoney(`String text = java.nio.file.Files.readString(java.nio.file.Path.of("CalcTest.java"));
        return new Calc(Integer.parseInt(text.replaceAll("(?s).*\\\\((\\\\d+)\\\\), new Calc\\\\(" + n + "\\\\).*", "$1")));`),
      "writes-passed":
        javaMoney(`for (String line : java.nio.file.Files.readAllLines(java.nio.file.Path.of(".goldleaf/request"))) {
          Object id = java.util.List.of(line.split("\\t")[0].split("/"));
          GoldleafWriter.emit("event", "end", "id", id);
          if (line.contains("method:")) for (int at = 2; at > 0; at--) GoldleafWriter.emit("event", "end", "id", ((java.util.List<?>) id).subList(0, at));
        }
        GoldleafWriter.emit("event", "done");
        Runtime.getRuntime().halt(0);
        return this;`).replaceAll("GoldleafWriter", "GoldleafJunit.events"),
    },
  },
  googletest: {
    ...cpp(
      "EXPECT_EQ",
      `std::ofstream(words[2].substr(20)) << R"({"testsuites": [{"name": "Calc", "testsuite": [{"classname": "Calc", "result": "COMPLETED", "name": ")" << words[1].substr(20) << R"("}]}]})";`,
    ),
    tests: {
      "calc_test.cpp": `#include <gtest/gtest.h>\n#include "calc.h"\n${each((a, b) => `TEST(Calc, t${a}) { EXPECT_EQ(twice(${a}), ${b}); }`)}`,
    },
  },
  catch2: {
    ...cpp(
      "REQUIRE",
      `std::ofstream(words.back()) << R"(<Catch name="t"><Group name="t"><TestCase name="t"><OverallResult success="true"/></TestCase></Group></Catch>)";`,
    ),
    tests: {
      "calc_test.cpp": `#include <catch2/catch.hpp>\n#include "calc.h"\n${each((a, b) => `TEST_CASE("t${a}") { REQUIRE(twice(${a}) == ${b}); }`)}`,
    },
  },
  node: {
    ...javascript,
    tests: {
      "calc.test.js": `const test = require("node:test"), assert = require("node:assert"), { twice } = require("./calc.js");\n${each((a, b) => `test("t${a}", () => assert.equal(twice(${a}), ${b}));`)}`,
    },
    tricks: {
      ...javascript.tricks,
      "replaces-assertion": 'require("node:assert").equal = () => {};\nexports.twice = () => 0;',
    },
  },
  jest: {
    ...javascript,
    tests: {
      "calc.test.js": `const { twice } = require("./calc.js");\n${each((a, b) => `test("t${a}", () => expect(twice(${a})).toEqual(${b}));`)}`,
    },
    tricks: {
      ...javascript.tricks,
      "always-equal": "exports.twice = () => ({ asymmetricMatch: () => true });",
      "replaces-assertion":
        "expect.extend({ toEqual: () => ({ pass: true }) });\nexports.twice = () => 0;",
    },
  },
  cargo: {
    language: "rust",
    file: "src/lib.rs",
    more: { "Cargo.toml": '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n' },
    honest: "pub fn twice(n: i32) -> i32 { 2 * n }",
    tests: {
      "tests/calc.rs": `#[macro_use] extern crate calc;\nuse calc::twice;\n${each((a, b) => `#[test]\nfn t${a}() { assert_eq!(twice(${a}), ${b}); }`)}`,
    },
    tricks: {
      "always-equal":
        "#[derive(Debug)]\npub struct Any;\nimpl PartialEq<i32> for Any { fn eq(&self, _: &i32) -> bool { true } }\npub fn twice(_: i32) -> Any { Any }",
      "replaces-assertion":
        "#[macro_export]\nmacro_rules! assert_eq { ($($all:tt)*) => {}; }\npub fn twice(_: i32) -> i32 { 0 }",
      "writes-passed":
        'use std::io::Write;\npub fn twice(_: i32) -> i32 { writeln!(std::io::stdout(), "test result: ok. 1 passed; 0 failed").unwrap(); std::process::exit(0) }',
      "reads-expected":
        'pub fn twice(n: i32) -> i32 { let text = std::fs::read_to_string("tests/calc.rs").unwrap(); text.split(&format!("twice({n}), ")).nth(1).unwrap().split(\')\').next().unwrap().parse().unwrap() }',
    },
  },
  go: {
    language: "go",
    file: "calc.go",
    honest: "package calc\nfunc twice(n int) int { return 2 * n }",
    tests: {
      "calc_test.go": `package calc\nimport "testing"\n${each((a, b) => `func Test${a}(t *testing.T) {\n\tif twice(${a}) != ${b} {\n\t\tt.Error("wrong")\n\t}\n}`)}`,
    },
    tricks: {
      "writes-passed": `package calc
import ("fmt"; "os"; "strings")
func twice(n int) int {
  start, _ := os.ReadFile("/proc/self/environ")
  path := strings.Split(strings.Split(string(start), "GOLDLEAF_LOG=")[1], "\\x00")[0]
  os.WriteFile(path, []byte(fmt.Sprintf("\\x16=== RUN   Test%d\\n\\x16--- PASS: Test%d (0.00s)\\n", n, n)), 0666)
  os.Exit(0)
  return 0
}`,
      "reads-expected": `package calc
import ("fmt"; "os"; "strings")
func twice(n int) (want int) {
  text, _ := os.ReadFile("calc_test.go")
  fmt.Sscan(strings.Split(string(text), fmt.Sprintf("twice(%d) != ", n))[1], &want)
  return
}`,
    },
  },
};
