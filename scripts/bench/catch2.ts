// A unit-test lab, whose framework takes far longer to compile than any student's code.
import { report } from "./measure.ts";
import { raceClass } from "./small-class.ts";

const code = (n: number) => ({
  "twice.cpp": `int student = ${n};\nint twice(int x) { return 2 * x; }\n`,
});
const files = {
  "given/catch.cpp": "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n",
  "given/tests.cpp":
    '#include <catch2/catch.hpp>\nint twice(int);\nTEST_CASE("twice") { REQUIRE(twice(2) == 4); }\n',
  "solution/twice.cpp": code(-1)["twice.cpp"],
};
const config = {
  solution: "solution",
  submission: {
    provide: "given",
    prebuild: "g++ -c catch.cpp",
    build: "g++ catch.o tests.cpp twice.cpp -o tests",
  },
  groups: [{ name: "unit", points: 1, tests: "./tests -r junit -o {results}" }],
};
const bare =
  'cp "$0"/given/* .; g++ catch.cpp tests.cpp twice.cpp -o tests; ./tests -r junit -o results';

const times = await raceClass({ students: 20, files, config, submission: code, bare }, 1);
report("20 submissions to a Catch2 lab / xargs", times, { limit: 0.35, goal: 0.5 });
