// Each way to write a test that GoogleTest's primer and its advanced guide describe.
import { test } from "vitest";
import { expectAgreement } from "./agreement.ts";
import { needLab } from "./labs.ts";

const top = '#include <gtest/gtest.h>\n#include "calc.h"\nusing namespace testing;\n';
const table = "struct Table : TestWithParam<int> {};\n";
const calc = (body) => ({
  "calc.h": "int square(int);\n",
  // A test of the student's own is linked along with the function.
  "calc.cpp": `${top}int square(int n) { return ${body}; }\nTEST(Mine, NeverCounts) {}\nint main() {}\n`,
});

// The wrong `square` is right for 0 and 2.
const rows = [
  [
    "names_test.cpp",
    `${top}
TEST(Square, Two) { EXPECT_EQ(square(2), 4); }
TEST(Square, Três) { EXPECT_EQ(square(3), 9); }
TEST(Square, WithCache_DISABLED_Four) { ASSERT_EQ(square(4), 16); }
TEST(Square, DISABLED_Later) { FAIL(); }
TEST(DISABLED_Suite, Later) { FAIL(); }
TEST(Square, Skips) { GTEST_SKIP() << "not today"; }
TEST(Square, Empty) {}
TEST(Square, Throws) { if (square(3) != 9) throw 1; }
TEST(SquareDeathTest, Aborts) { EXPECT_DEATH(if (square(3) == 9) abort(), ""); }
TEST(Square, HasEnvironment) { EXPECT_TRUE(getenv("READY")); }
struct Fixture : Test { int n; void SetUp() override { n = 3; } };
TEST_F(Fixture, SetsUp) { EXPECT_EQ(square(n), 9); }
struct Torn : Test { void TearDown() override { EXPECT_EQ(square(3), 9); } };
TEST_F(Torn, TearsDown) {}
struct Shared : Test { static inline int n; static void SetUpTestSuite() { n = square(2); } };
TEST_F(Shared, SetsUpOnce) { EXPECT_EQ(n, 4); }
struct Skipping : Test { void SetUp() override { GTEST_SKIP(); } };
TEST_F(Skipping, InSetUp) { FAIL(); }`,
    10,
    6,
  ],
  [
    "tables_test.cpp",
    `${top}${table}
TEST_P(Table, Fits) { EXPECT_EQ(square(GetParam()), GetParam() * GetParam()); }
INSTANTIATE_TEST_SUITE_P(Small, Table, Values(2, 3));
INSTANTIATE_TEST_SUITE_P(Named, Table, Values(0, 5), PrintToStringParamName());
struct Unused : TestWithParam<int> {};
TEST_P(Unused, Never) {}
template <class T> struct Typed : Test {};
struct Names { template <class T> static std::string GetName(int n) { return n ? "a::b&" : "a::b*"; } };
using Both = Types<char, long>;
TYPED_TEST_SUITE(Typed, Both, Names);
TYPED_TEST(Typed, Fits) { int n = sizeof(TypeParam) == 1 ? 2 : 3; EXPECT_EQ(square(n), n * n); }
template <class T> struct Later : Test {};
TYPED_TEST_SUITE_P(Later);
TYPED_TEST_P(Later, Fits) { EXPECT_EQ(square(2), 4); }
REGISTER_TYPED_TEST_SUITE_P(Later, Fits);
INSTANTIATE_TYPED_TEST_SUITE_P(My, Later, Both);`,
    9,
    4,
  ],
  [
    "by_macro.cc",
    `${top}
#define SQUARES(n) GTEST_TEST(Macro, Of##n) { EXPECT_EQ(square(n), n * n); }
SQUARES(2) SQUARES(3)
struct Made : Test { void TestBody() override { EXPECT_EQ(square(3), 9); } };
auto made = RegisterTest("Made", "by-hand", nullptr, nullptr, __FILE__, __LINE__, [] { return new Made; });`,
    3,
    2,
  ],
];

const others = {
  "set_up.cpp": `${top}
struct Ready : Environment { void SetUp() override { setenv("READY", "1", 1); } };
auto ready = AddGlobalTestEnvironment(new Ready);`,
  "more_rows.cpp": `${top}${table}INSTANTIATE_TEST_SUITE_P(Elsewhere, Table, Values(7));`,
};

test("GoogleTest and our driver agree", { timeout: 600_000 }, async (context) => {
  needLab(context, "googletest");
  await expectAgreement({
    language: "cpp",
    tests: "googletest",
    solution: calc("n * n"),
    wrong: calc("n * 2"),
    rows,
    others,
    config: { submission: { build: "true" } },
    skipped: ["DISABLED_Later", "DISABLED_Suite", "Skips", "InSetUp", "<Unused>"],
  });
});
