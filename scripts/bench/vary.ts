// Does a `vary` group cost more than a generated group of the same size?
import { fs, path, YAML } from "zx";
import { programPath, root, scratch } from "../lib/repo.ts";
import { race, report, run } from "./measure.ts";

const dir = scratch();
const hw = path.join(dir, "hw");
fs.copySync(path.join(root, "fixtures/card-game"), hw);
const config = YAML.parse(fs.readFileSync(path.join(hw, "assignment.yaml"), "utf8")) as object;
const groups = [
  { name: "output", points: 1, cases: "cases/visible" },
  { name: "varied", points: 0, vary: "cases/visible", count: 200 },
  { name: "generated", points: 0, generate: "game deal --seed {seed} --count 200 --out {out}" },
];
fs.writeFileSync(path.join(hw, "assignment.yaml"), YAML.stringify({ ...config, groups }));

const check = (group: string) => () =>
  run`XDG_CACHE_HOME=${dir}/.cache node ${programPath("grade")} check ${hw} ${hw}/examples/correct --group ${group} --no-cache`;
report("200 varied inputs / 200 generated", await race(3, check("varied"), check("generated")), {
  limit: 1.35,
  goal: 1.1,
});
