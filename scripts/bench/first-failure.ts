// How long a student waits for the first failure on screen, against their build alone.
import { fs, path } from "zx";
import { writeExamples } from "../lib/examples.ts";
import { programPath, scratch } from "../lib/repo.ts";
import { race, report, run } from "./measure.ts";

const dir = scratch();
writeExamples(dir);
const submission = path.join(dir, "bob-starts-low");
let stopped: Promise<unknown> = Promise.resolve();

async function untilFailure() {
  const check = run({
    nothrow: true,
  })`XDG_CACHE_HOME=$(mktemp -d -p ${dir}) exec node ${programPath("grade")} check card-game ${submission}`;
  for await (const line of check) {
    if (!line.startsWith("✗")) continue;
    check.child?.kill();
    stopped = check;
    return;
  }
  throw new Error("no failure was printed");
}

async function buildAlone() {
  const copy = fs.mkdtempSync(path.join(dir, "build-"));
  fs.copySync(submission, copy);
  await run({ cwd: copy })`make`;
}

report("first failure / make", await race(15, untilFailure, buildAlone), { limit: 1.8, goal: 1.4 });
await stopped;
