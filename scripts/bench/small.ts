// A first-year class: many programs that each take a moment, so the grader's own cost shows most.
import { os } from "zx";
import { files, groups, languages } from "./first-year.ts";
import { report } from "./measure.ts";
import { raceClass } from "./small-class.ts";

for (const { name, bounds, submission, code } of languages) {
  const config = { submission, groups };
  const bare = `${submission.build ?? ":"}; for c in "$0"/cases/*; do ${submission.run} < "$c/stdin"; done`;
  const times = await raceClass({ students: 100, files, config, submission: code, bare }, 3);
  report(`100 small ${name} programs / xargs`, times, bounds);
  const overhead = ((times[0] - times[1]) * os.availableParallelism()) / 100;
  console.log(`  which is ${overhead.toFixed(2)} s of one core for each student`);
}
