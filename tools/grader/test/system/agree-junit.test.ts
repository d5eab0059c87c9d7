import { test } from "vitest";
import { expectAgreement } from "./agreement.ts";
import { needLab } from "./labs.ts";

const calc = (sub) =>
  `public class Calc { public static int add(int a, int b) { return a + b; } public static int sub(int a, int b) { return ${sub}; } }`;

// The wrong program fails each test that has `sub`, and passes each that has `add`.
const add = "assertEquals(3, Calc.add(1, 2));";
const sub = "assertEquals(1, Calc.sub(3, 2));";

const jupiter = (name, code, runs, fails) => [
  `${name}.java`,
  `import static org.junit.jupiter.api.Assertions.*; import static org.junit.jupiter.api.Assumptions.*;
import static org.junit.jupiter.api.DynamicContainer.*; import static org.junit.jupiter.api.DynamicTest.*;
import java.lang.annotation.*; import java.util.*; import java.util.stream.*;
import org.junit.jupiter.api.*; import org.junit.jupiter.api.condition.*; import org.junit.jupiter.api.extension.*;
import org.junit.jupiter.params.*; import org.junit.jupiter.params.provider.*;\n${code}`,
  runs,
  fails,
];

const vintage = (name, code, runs, fails) => [
  `${name}.java`,
  `import static org.junit.Assert.*; import org.junit.*; import org.junit.experimental.runners.*;
import org.junit.experimental.theories.*; import org.junit.rules.*; import org.junit.runner.*; import org.junit.runners.*;\n${code}`,
  runs,
  fails,
];

const junit3 = (name, code, runs, fails) => [`${name}.java`, code, runs, fails];

// biome-ignore format: a row is easier to read as one call
const rows = [
  jupiter("AnyName", `class AnyName { @Test void adds() { ${add} } @org.junit.jupiter.api.Test void größe() { ${sub} } }
    class Second { @Test void subs() { ${sub} } }`, 3, 2),
  jupiter("Named", `@DisplayName("A/b [c]") class Named { @Test @DisplayName("same 😱") void a() { ${add} } @Test @DisplayName("same 😱") void b() { ${sub} } }`, 2, 1),
  jupiter("Quick", "@Retention(RetentionPolicy.RUNTIME) @Test @interface Quick {}", 0, 0),
  jupiter("Composed", `class Composed { @Quick void subs() { ${sub} } }`, 1, 1),
  jupiter("Contract", `abstract class Contract { @Test void subs() { ${sub} } @Nested class Inner { @Test void adds() { ${add} } } }
    interface Defaults { @Test default void adds() { ${add} } }`, 0, 0),
  ["Heir.java", "class Heir extends Contract implements Defaults {}", 3, 1],
  jupiter("Nests", `class Nests { @Nested class A { @Nested class B { @Test void subs() { ${sub} } } } static class Still { @Test void adds() { ${add} } } }`, 2, 1),
  jupiter("Tables", `class Tables {
    @ParameterizedTest @ValueSource(ints = {0, 1}) void values(int n) { assertEquals(5 - n, Calc.sub(5, n)); }
    @ParameterizedTest(name = "same") @CsvSource({"1, 2, 3", "2, 2, 4"}) void values(int a, int b, int sum) { assertEquals(sum, Calc.add(a, b)); }
    @ParameterizedTest @MethodSource void made(int[] pair) { ${add} }
    static Stream<int[]> made() { return Stream.of(new int[] {1, 2}); }
    @ParameterizedTest @NullAndEmptySource void empty(String text) { ${add} }
    @RepeatedTest(2) void again(RepetitionInfo info) { ${sub} } }`, 9, 3),
  jupiter("Factories", `class Factories {
    @TestFactory List<DynamicNode> nodes() { return List.of(dynamicTest("adds", () -> { ${add} }), dynamicContainer("in", List.of(dynamicTest("subs", () -> { ${sub} })))); }
    @TestFactory List<DynamicTest> none() { return List.of(); } }`, 2, 1),
  jupiter("Ordered", `@TestInstance(TestInstance.Lifecycle.PER_CLASS) @TestMethodOrder(MethodOrderer.OrderAnnotation.class) class Ordered {
    int steps; @Test @Order(2) void a() { assertEquals(1, steps); } @Test @Order(1) @Timeout(60) void b() { steps++; } }`, 2, 0),
  jupiter("SetUp", `class SetUp { @BeforeAll static void before() { ${sub} } @Test void a() {} @Test void b() {} }
    class TearDown { @AfterEach void after() { ${sub} } @Test void a() {} }
    class CleanUp { @AfterAll static void after() { ${sub} } @Test void a() {} }`, 4, 4),
  jupiter("Extended", `class Extended { @RegisterExtension BeforeEachCallback check = context -> { ${sub} };
    @Test void a(@org.junit.jupiter.api.io.TempDir java.nio.file.Path dir) {} }`, 1, 1),
  jupiter("Skips", `class Skips { @Test @Disabled void disabled() {} @Test void assumed() { assumeTrue(false); } @Test @EnabledOnOs(OS.WINDOWS) void windows() {}
    @Disabled @ParameterizedTest @ValueSource(ints = 1) void noRows(int n) {} @Test void adds() { ${add} } }
    @Disabled class Off { @Test void inDisabledClass() {} }
    class Unready { @BeforeAll static void before() { assumeTrue(false); } @Test void inAbortedClass() {} }`, 1, 0),
  ["Selects.java", "import org.junit.platform.suite.api.*; @Suite @SelectClasses(AnyName.class) class Selects {}", 0, 0],
  vintage("Four", `public class Four { @Rule public Timeout limit = Timeout.seconds(60); @Test public void subs() { ${sub} }
    @Test(expected = ArithmeticException.class) public void divides() { int n = 1 / Calc.sub(2, 2); }
    @Test @Ignore public void ignored() {} @Test public void assumedInFour() { Assume.assumeTrue(false); } }`, 2, 2),
  vintage("Once", "public class Once { static int runs; @Test public void first() { assertEquals(1, ++runs); } }", 1, 0),
  vintage("Unused", "@Ignore public class Unused { @Test public void inIgnoredClass() {} }", 0, 0),
  vintage("Before4", `public class Before4 { @BeforeClass public static void before() { ${sub} } @Test public void a() {} }`, 1, 1),
  vintage("Rows", `@RunWith(Parameterized.class) public class Rows { @Parameterized.Parameter public int n;
    @Parameterized.Parameters(name = "5 - ({0})") public static Object[] rows() { return new Object[] {0, 1}; }
    @Test public void subs() { assertEquals(5 - n, Calc.sub(5, n)); } @Test public void adds() { ${add} } }`, 4, 1),
  vintage("Encloses", `@RunWith(Enclosed.class) public class Encloses { public static class A { @Test public void subs() { ${sub} } }
    public static class B { @Test public void adds() { ${add} } } }`, 2, 1),
  vintage("Theory4", `@RunWith(Theories.class) public class Theory4 { @DataPoints public static int[] all = {1, 2}; @Theory public void subs(int n) { assertEquals(0, Calc.sub(n, n)); } }`, 1, 1),
  vintage("All4", "@RunWith(Suite.class) @Suite.SuiteClasses({Four.class, Once.class, Rows.class, Three.class, OwnTest.class}) public class All4 {}", 0, 0),
  junit3("Three", `public class Three extends junit.framework.TestCase { public void testAdds() { ${add} } public void testSubs() { ${sub} } }`, 2, 1),
  junit3("All3", `import junit.framework.*; public class All3 {
    static class Case extends TestCase { Case() { super("onlyHere"); } protected void runTest() { ${sub} } }
    public static Test suite() { TestSuite suite = new TestSuite("all"); suite.addTest(new Case()); suite.addTestSuite(Three.class); return suite; } }`, 1, 1),
  junit3("Lists3", `import junit.framework.*; public class Lists3 { public static Test suite() { TestSuite suite = new TestSuite(); suite.addTestSuite(Three.class); return suite; } }`, 0, 0),
];

test("our driver agrees with JUnit's console launcher", async (context) => {
  needLab(context, "junit5");
  const ownTests = {
    "OwnTest.java": "public class OwnTest { @org.junit.Test public void own() {} }",
  };
  await expectAgreement({
    language: "java",
    tests: "junit",
    solution: { "Calc.java": calc("a - b"), ...ownTests },
    wrong: { "Calc.java": calc("a + b"), ...ownTests },
    rows,
    others: {
      "Race.java": "class Race { public static void main(String[] args) { Speed.main(args); } }",
      "Speed.java":
        "class Speed { public static void main(String[] args) { new absent.Stopwatch(); } }",
    },
    skipped: [
      ...["disabled", "assumed", "windows", "noRows", "inDisabledClass", "inAbortedClass"],
      ...["ignored", "assumedInFour", "inIgnoredClass"],
    ],
  });
});
