import { path } from "zx";
import { writeExamples } from "../lib/examples.ts";
import { programPath, scratch } from "../lib/repo.ts";
import { median, report, run, seconds } from "./measure.ts";

const dir = scratch();
writeExamples(dir);

async function check(example: string, status: number): Promise<number> {
  const once = async () => {
    const result = await run({
      nothrow: true,
    })`XDG_CACHE_HOME=${dir}/.cache node ${programPath("grade")} check card-game ${path.join(dir, example)} --no-cache`;
    if (result.exitCode !== status || result.stdout.includes("Shrunk") !== (status === 1))
      throw new Error(result.stdall);
  };
  return median([await seconds(once), await seconds(once), await seconds(once)]);
}

// A bug that most cases show, one that needs one kind of delete, and one that needs a large input.
const correct = await check("correct", 0);
for (const bug of ["bob-starts-low", "near-successor-loses-child", "search-gives-up-at-depth-32"]) {
  report(`check ${bug} / correct`, [await check(bug, 1), correct], { limit: 2.1, goal: 2 });
}
