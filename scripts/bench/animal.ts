import { fs, path } from "zx";
import {
  emptyTree,
  type QuestionNode,
  serializeTree,
} from "../../packages/question-tree/src/index.ts";
import { programPath, scratch } from "../lib/repo.ts";
import { race, report, run } from "./measure.ts";

function balanced(first: number, count: number): QuestionNode {
  if (count === 1) return { text: `Is it thing ${first}?`, yes: null, no: null };
  const half = count >> 1;
  return {
    text: `Is it below ${first + half}?`,
    yes: balanced(first, half),
    no: balanced(first + half, count - half),
  };
}

const dir = scratch();
function loadAndSave(things: number) {
  const file = path.join(dir, `${things}`);
  fs.writeFileSync(file, serializeTree({ ...emptyTree(), animal: balanced(0, things) }));
  return () => run({ input: "save\nquit\n" })`node ${programPath("animal")} --data ${file}`;
}

// Node's start-up is taken off both, or it would hide the growth.
const [small, idle] = await race(11, loadAndSave(10_000), loadAndSave(1));
const [large] = await race(11, loadAndSave(100_000), () => {});
// Ten times the things make a file 11.7 times as long, since each line is indented further.
report("animal, load and save, 100,000 things / 10,000", [large - idle, small - idle], {
  limit: 12,
  goal: 12,
});
