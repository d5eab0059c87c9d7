// Applying marks to a stored class, against grading that class for the first time.
import { fs, path, YAML } from "zx";
import { programPath, scratch } from "../lib/repo.ts";
import { median, report, run, seconds } from "./measure.ts";

const students = 1000;
const dir = scratch();
const write = (name: string, text: string) => fs.outputFileSync(path.join(dir, name), text);

// Small Python programs on 10 cases. Every third student fails them all, and so has a long page.
const groups = [{ name: "output", points: 10, cases: "cases" }];
const config = { version: 1, submission: { run: "python3 main.py" }, groups };
write("hw/assignment.yaml", YAML.stringify(config));
for (let n = 0; n < 10; n++) {
  write(`hw/cases/${n}/stdin`, `${n} 7\n`);
  write(`hw/cases/${n}/expected/stdout`, `${n + 7}\n`);
}
for (let n = 0; n < students; n++)
  write(`class/s${n}/main.py`, `print(sum(map(int, input().split())) + ${n % 3 ? 0 : n + 1})\n`);

async function grade(...args: string[]) {
  const { stdout } = await run({
    cwd: dir,
  })`XDG_CACHE_HOME=${dir}/cache node ${programPath("grade")} ${args}`;
  if (!stdout.includes(`${students - Math.ceil(students / 3)} with full marks`))
    throw new Error(stdout);
}

const grading = await seconds(() => grade("class", "hw", "class", "--out", "out"));
const times: number[] = [];
for (let round = 0; round < 3; round++) times.push(await seconds(() => grade("publish", "out")));
report(`publishing ${students} / their first grading`, [median(times), grading], {
  limit: 0.03,
  goal: 0.1,
});
