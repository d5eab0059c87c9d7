// Each way to write a test that Catch2's pages on test cases, fixtures and generators describe.
import { test } from "vitest";
import { expectAgreement } from "./agreement.ts";
import { catch3Folder, needLab } from "./labs.ts";

const calc = (body) => ({
  "calc.h": "int square(int);\n",
  "calc.cpp": `int square(int n) { return ${body}; }\nint main() {}\n`,
});

// The wrong `square` is right for 0 and 2.
const rowsWith = (top) => [
  [
    "names_test.cpp",
    `#define CATCH_CONFIG_MAIN
${top}
TEST_CASE("operator*") { CHECK(square(2) == 4); }
TEST_CASE("operator*=") { CHECK(square(3) == 9); }
TEST_CASE("Square") { REQUIRE(square(2) == 4); }
TEST_CASE("square") { REQUIRE(square(3) == 9); }
TEST_CASE("#1: \\"três\\", [a] <b> & ~c/d", "[tag]") { CHECK(square(3) == 9); }
TEST_CASE("-x") { CHECK(square(2) == 4); }
TEST_CASE() { CHECK(square(2) == 4); }
TEST_CASE("has no assertion") {}
TEST_CASE("hidden", "[.]") { FAIL(); }
TEST_CASE("may fail", "[!mayfail]") { CHECK(square(2) == 5); }
TEST_CASE("should fail", "[!shouldfail]") { CHECK(square(3) == 6); }
TEST_CASE("throws") { if (square(3) != 9) throw 1; }
TEST_CASE("sections") { SECTION("a") { CHECK(square(2) == 4); } SECTION("b") { CHECK(square(3) == 9); } }
TEST_CASE("generates") { int n = GENERATE(2, 3); CHECK(square(n) == n * n); }
SCENARIO("a story") { GIVEN("two") { THEN("four") { CHECK(square(2) == 4); } } }
struct Fixture { int n = 3; void member() { CHECK(square(2) == 4); } };
TEST_CASE_METHOD(Fixture, "has a fixture") { CHECK(square(n) == 9); }
METHOD_AS_TEST_CASE(Fixture::member, "a member")
TEMPLATE_TEST_CASE("of a type", "", char, long) { int n = sizeof(TestType) == 1 ? 2 : 3; CHECK(square(n) == n * n); }
using Types = std::tuple<int, long>;
TEMPLATE_LIST_TEST_CASE("of a list", "", Types) { CHECK(square(2) == 4); }
TEMPLATE_TEST_CASE_SIG("of a value", "", ((int N), N), 2, 3) { CHECK(square(N) == N * N); }`,
    22,
    10,
  ],
  [
    "by_macro.cc",
    `${top}
#define SQUARES(n) TEST_CASE("squares " #n) { CHECK(square(n) == n * n); }
SQUARES(3)
void byHand() { CHECK(square(2) == 4); }
const int registered = [] { REGISTER_TEST_CASE(byHand, "registered by hand"); return 0; }();`,
    2,
    1,
  ],
];

const table = {
  language: "cpp",
  tests: "catch2",
  solution: calc("n * n"),
  wrong: calc("n * 2"),
};

const slow = { timeout: 900_000 };

test("Catch2 2 and our driver agree", slow, async (context) => {
  needLab(context, "catch2");
  const rows = rowsWith('#include <catch2/catch.hpp>\n#include "calc.h"');
  await expectAgreement({ ...table, rows, skipped: ["hidden"] });
});

test("Catch2 3 and our driver agree", slow, async (context) => {
  needLab(context, "catch3");
  const top = ["catch_template_test_macros", "generators/catch_generators"]
    .map((part) => `#include <catch2/${part}.hpp>\n`)
    .join("")
    .concat('#include "calc.h"');
  const onlyIn3 = `${top}
TEST_CASE("skips") { SKIP("not today"); }
TEST_CASE("twin", "[a]") { CHECK(square(3) == 9); }
TEST_CASE("twin", "[b]") { CHECK(square(2) == 4); }
struct Kept { mutable int runs = 0; };
TEST_CASE_PERSISTENT_FIXTURE(Kept, "persists") { SECTION("a") { runs++; } SECTION("b") { CHECK(runs == 1); } }`;
  await expectAgreement({
    ...table,
    rows: [...rowsWith(top), ["newer_test.cpp", onlyIn3, 3, 1]],
    skipped: ["hidden", "skips"],
    toolchain: catch3Folder,
  });
});
