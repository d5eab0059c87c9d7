import { fs, path, YAML } from "zx";
import { programPath, scratch } from "../lib/repo.ts";
import { race, report, run } from "./measure.ts";

const dir = scratch();
const write = (name: string, text: string) => fs.outputFileSync(path.join(dir, name), text);

// A cheap assignment: three cases of a shell one-liner, which every fifth student gets wrong.
const groups = [{ name: "output", points: 3, cases: "cases" }];
const config = { version: 1, reference: "cat", submission: { run: "sh main.sh" }, groups };
write("hw/assignment.yaml", YAML.stringify(config));
for (const word of ["a", "b", "c"]) {
  for (const file of ["stdin", "expected/stdout"]) write(`hw/cases/${word}/${file}`, `${word}\n`);
}
// The grader's peak, as the kernel counts it.
write("peak.cjs", 'process.on("exit", () => console.log(process.resourceUsage().maxRSS));');

let peakMiB = 0;
let round = 0;
/** Writes a class, and returns the task that grades it cold. */
function classOf(students: number) {
  for (let n = 0; n < students; n++)
    write(`in${students}/s${n}/main.sh`, `${n % 5 ? "cat" : "true"} # ${n}\n`);
  return async () => {
    round++;
    const { stdout } = await run({
      cwd: dir,
    })`XDG_CACHE_HOME=${dir}/cache${round} node -r ./peak.cjs ${programPath("grade")} class hw in${students} --out out${round}`;
    if (!stdout.includes(`${students * 0.8} with full marks`)) throw new Error(stdout);
    peakMiB = Math.max(peakMiB, Number(stdout.trim().split("\n").at(-1)) / 1024);
  };
}

report("3,000 submissions / 300", await race(3, classOf(3000), classOf(300)), {
  limit: 12,
  goal: 11,
});
report("peak memory at 3,000 / budget", [peakMiB, 500], { limit: 0.55, goal: 1 }, "MiB");
