// Compares a made-up class in which 20 students have a renamed and reordered copy of another's work.
import { fileURLToPath } from "node:url";
import { argv } from "zx";
import { fileEntry } from "../../packages/base/src/tree.ts";
import { Random } from "../../packages/inputs/src/random.ts";
import { ClassComparison } from "../../tools/grader/src/similarity/compare-class.ts";
import { loadParsers } from "../../tools/grader/src/similarity/parsers.ts";
import { root } from "../lib/repo.ts";
import { report, run, seconds } from "./measure.ts";

await loadParsers();

const [students, copies, functionsEach] = [1000, 20, 24];

// The class is compared in a process of its own, so that the peak memory is only its own.
if (argv.worker) console.log(JSON.stringify(await compare()));
else {
  const worker = run({ cwd: root })`node --import tsx ${fileURLToPath(import.meta.url)} --worker`;
  const { wall, cpu, peakMiB, lines } = (await worker).json();
  console.log(`Similarity of 1,000 C++ submissions of ${lines} lines: ${cpu.toFixed(1)} s of CPU`);
  report("time / budget", [wall, 60], { limit: 0.6, goal: 1 });
  report("peak memory / budget", [peakMiB, 1024], { limit: 0.4, goal: 1 }, "MiB");
}

async function compare() {
  const comparison = new ClassComparison([]);
  let [wall, lines] = [0, 0];
  for (let n = 0; n < students; n++) {
    const isCopy = n >= students - copies;
    const functions = functionsOf(isCopy ? students - 1 - n : n, isCopy ? "other" : "value");
    const code = (isCopy ? functions.toReversed() : functions).join("\n");
    lines += code.split("\n").length;
    const files = new Map([["main.cpp", fileEntry(code)]]);
    wall += await seconds(() => comparison.add(`${n}`, [`${n}`], files));
  }
  wall += await seconds(() => {
    const top = comparison.conclude().pairs.slice(0, copies);
    const found = top.filter(({ submissions: [a, b] }) => Number(a) + Number(b) === students - 1);
    if (found.length < copies) throw new Error(`Only ${found.length} copies lead the list.`);
  });
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const cpu = (userCPUTime + systemCPUTime) / 1e6;
  return { wall, cpu, peakMiB: maxRSS / 1024, lines: Math.round(lines / students) };
}

/** Half of a student's functions come from a small stock, as the usual ways to do a thing would. */
function functionsOf(student: number, name: string): string[] {
  const own = new Random(`student ${student}`);
  return Array.from({ length: functionsEach }, (_, index) => {
    const random = index % 2 ? own : new Random(`stock ${index} ${own.int(0, own.int(0, 30))}`);
    const term = () => random.pick([name, `${name}s[i]`, `next(${name})`, "node->key", "1", "-i"]);
    const sum = () => `${term()} ${random.pick([..."+-*/%"])} ${term()}`;
    const test = () => `${sum()} ${random.pick(["<", "==", "!=", ">="])} ${term()}`;
    const statement = () =>
      random.pick([
        () => `  ${name} = ${sum()};`,
        () => `  std::cout << ${sum()} << std::endl;`,
        () => `  if (${test()}) {\n    return ${sum()};\n  }`,
        () => `  while (${test()}) {\n    ${name} += ${sum()};\n  }`,
        () => `  for (int i = 0; ${test()}; i++) {\n    ${name}s.push_back(${sum()});\n  }`,
      ])();
    const body = Array.from({ length: 6 }, statement).join("\n");
    return `int ${name}${index}(int ${name}, Node *node) {\n${body}\n}\n`;
  });
}
