import { os } from "zx";
import { valgrindCommand } from "../../tools/grader/src/instruments/valgrind.ts";
import { at, cold, dir, grade, students } from "./card-class.ts";
import { race, report, run, seconds } from "./measure.ts";

const oneStudent = `set -e; cd "$(mktemp -d -p "$0")"; cp "$1"/* .; make
  for c in "$0"/hw/plain/*; do ./game "$c/alice.txt" "$c/bob.txt"; done
  for c in "$0"/hw/memory/*; do ${valgrindCommand.join(" ")} ./game "$c/alice.txt" "$c/bob.txt" 3>&1; done`;
const bare = () =>
  run`ls -d ${at("class")}/* | xargs -n 1 -P ${os.availableParallelism()} sh -c ${oneStudent} ${dir} > /dev/null`;

const times = await race(3, cold, bare);
report(`cold class of ${students} / xargs`, times, { limit: 1.8, goal: 1.4 });
report("regrade / cold class", [await seconds(grade), times[0]], { limit: 0.05, goal: 0.05 });
