// A class of card games in C++, and the means to grade it.
import { fs, path, YAML } from "zx";
import { programPath, root, scratch } from "../lib/repo.ts";
import { run } from "./measure.ts";

export const students = 20;
export const dir = scratch();
export const at = (...parts: string[]) => path.join(dir, ...parts);
const fixture = path.join(root, "fixtures/card-game");

// The card game, with 200 plain cases and 2 memory checks.
await run`node ${programPath("game")} deal --seed bench --count 200 --out ${at("hw/plain")}`;
for (const name of ["long-game", "two-children"]) {
  fs.copySync(path.join(fixture, "cases/memory", name), at("hw/memory", name));
}
fs.copySync(path.join(fixture, "starter"), at("hw/starter"));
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

export const grade = (...flags: string[]) =>
  run`XDG_CACHE_HOME=${at("cache")} node ${programPath("grade")} class ${at("hw")} ${at("class")} --out ${at("out")} ${flags}`;
export async function cold(...flags: string[]) {
  fs.removeSync(at("cache"));
  fs.removeSync(at("out"));
  const { stdout } = await grade(...flags);
  if (!stdout.includes(`${students} with full marks`)) throw new Error(stdout);
}
