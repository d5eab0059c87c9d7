import { fs, os, path, YAML } from "zx";
import { valgrindCommand } from "../../tools/grader/src/instruments/valgrind.ts";
import { programPath, root, scratch } from "../lib/repo.ts";
import { race, report, run, seconds } from "./measure.ts";

const students = 20;
const dir = scratch();
const at = (...parts: string[]) => path.join(dir, ...parts);
const fixture = path.join(root, "fixtures/card-game");

// The card game, with 200 plain cases and 2 memory checks.
await run`node ${programPath("game")} deal --seed bench --count 200 --out ${at("hw/plain")}`;
for (const name of ["long-game", "two-children"]) {
  fs.copySync(path.join(fixture, "cases/memory", name), at("hw/memory", name));
}
const config = YAML.parse(fs.readFileSync(path.join(fixture, "assignment.yaml"), "utf8")) as object;
const groups = [
  { name: "output", points: 50, cases: "plain" },
  { name: "memory", points: 10, cases: "memory", memcheck: true },
];
fs.writeFileSync(at("hw/assignment.yaml"), YAML.stringify({ ...config, groups }));
await run`node ${programPath("grade")} verify ${at("hw")} --update`;

for (let n = 0; n < students; n++) {
  fs.copySync(path.join(fixture, "examples/correct"), at("class", `s${n}`));
  fs.appendFileSync(at("class", `s${n}`, "cards.cpp"), `int student = ${n};\n`);
}

const grade = () =>
  run`XDG_CACHE_HOME=${at("cache")} node ${programPath("grade")} class ${at("hw")} ${at("class")} --out ${at("out")}`;
async function cold() {
  fs.removeSync(at("cache"));
  fs.removeSync(at("out"));
  const { stdout } = await grade();
  if (!stdout.includes(`${students} with full marks`)) throw new Error(stdout);
}

const oneStudent = `set -e; cd "$(mktemp -d -p "$0")"; cp "$1"/* .; make
  for c in "$0"/hw/plain/*; do ./game "$c/alice.txt" "$c/bob.txt"; done
  for c in "$0"/hw/memory/*; do ${valgrindCommand.join(" ")} ./game "$c/alice.txt" "$c/bob.txt" 3>&1; done`;
const bare = () =>
  run`ls -d ${at("class")}/* | xargs -n 1 -P ${os.availableParallelism()} sh -c ${oneStudent} ${dir} > /dev/null`;

const times = await race(3, cold, bare);
report(`cold class of ${students} / xargs`, times, 1.4);
report("regrade / cold class", [await seconds(grade), times[0]], 0.05);
