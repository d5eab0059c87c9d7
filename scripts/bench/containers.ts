// Two classes in containers, against the same under bubblewrap. It needs Docker or Podman.
import { argv, os } from "zx";
import { cold } from "./card-class.ts";
import { files, groups, languages } from "./first-year.ts";
import { race, report } from "./measure.ts";
import { setUpClass } from "./small-class.ts";

/** A first grading builds the image, which is not timed. */
async function raceLevels(grade: (...flags: string[]) => Promise<void>) {
  await grade("--container");
  return race(
    argv.rounds ?? 3,
    () => grade("--container"),
    () => grade(),
  );
}

report("20 card games in containers / under bubblewrap", await raceLevels(cold), {
  limit: 1.6,
  goal: 1.5,
});

const students = 100;
for (const { submission, code } of languages.filter(({ name }) => name === "C")) {
  const { ours } = setUpClass({
    students,
    files,
    config: { submission, groups },
    submission: code,
    bare: "",
  });
  const times = await raceLevels(ours);
  const [inContainers, underBubblewrap] = times.map((seconds) =>
    ((seconds * os.availableParallelism()) / students).toFixed(2),
  );
  console.log(
    `A small C program takes ${inContainers} s of one core in a container, and ${underBubblewrap} s under bubblewrap`,
  );
}
