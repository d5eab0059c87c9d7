// A class in a unit-test lab, graded by the framework's name, against the framework's usual commands.
// Those run the tests once, so the class is graded without decoys. `decoys.ts` measures what they add.
import { type LabName, labClass } from "./labs.ts";
import { type Bounds, report } from "./measure.ts";
import { raceClass } from "./small-class.ts";

const junitJar = "/usr/share/java/junit-platform-console-standalone.jar";

const peers: [LabName, commands: string, bounds: Bounds][] = [
  [
    "junit",
    `javac -cp ${junitJar} *.java; java -cp ${junitJar}:. org.junit.platform.console.ConsoleLauncher -c CalcTest --reports-dir results`,
    { limit: 0.9, goal: 0.75 },
  ],
  [
    "googletest",
    "g++ *.cpp -lgtest -lgtest_main -pthread -o tests; ./tests --gtest_output=xml",
    { limit: 0.5, goal: 0.5 },
  ],
  ["pytest", "python3 -m pytest --junitxml=results.xml", { limit: 2.1, goal: 1.6 }],
];

for (const [tests, commands, bounds] of peers) {
  const lab = labClass(tests, { decoys: false }, commands);
  const times = await raceClass(lab, tests === "pytest" ? 3 : 1);
  report(`${lab.students} submissions to a ${tests} lab / xargs`, times, bounds);
}
