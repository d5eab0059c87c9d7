import { fs, glob, os, path } from "zx";
import { programPath, root, scratch } from "../lib/repo.ts";
import { race, report, run } from "./measure.ts";

/** A game, and then its two judges, which exit with 42 for a right answer. */
function playAndJudge(input: string): string {
  const animal = `node '${programPath("animal")}'`;
  const saved = input.endsWith("gameRun") ? "animalData1" : "expected/animalData";
  // The judges read the case's animalData as it was before the game saved over it.
  return `cd '${path.dirname(input)}' && cp -r . "$PWD-played" && cd "$PWD-played"
    ${animal} < '${input}' > printed; cd "$OLDPWD"
    ${animal} judge-play '${input}' expected/stdout . < "$PWD-played/printed"; [ $? = 42 ] || exit 1
    ${animal} judge-save '${input}' ${saved} . < "$PWD-played/animalData"; [ $? = 42 ]`;
}

// One script a case. `animal` saves into its folder, so each round gets a fresh copy of the cases.
const rounds = 11;
const lists: string[] = [];
const copies = scratch();
for (let round = 0; round < rounds; round++) {
  const dir = path.join(copies, `${round}`);
  fs.copySync(path.join(root, "fixtures"), dir);
  const found = (pattern: string) => glob.sync(pattern, { cwd: dir, absolute: true });
  const cards = found("card-game/cases/*/*/alice.txt").map(
    (alice) => `exec node '${programPath("game")}' '${alice}' '${path.dirname(alice)}/bob.txt'`,
  );
  const animals = found("animal-game/cases/*/{stdin,gameRun}").map(playAndJudge);
  lists.push(path.join(dir, "runs"));
  fs.writeFileSync(path.join(dir, "runs"), [...animals, ...cards].join("\0"));
}

const ours = () => run`node ${programPath("grade")} verify`;
const bare = () => run`xargs -0 -n 1 -P ${os.availableParallelism()} sh -c < ${lists.pop()}`;
report("grade verify / xargs", await race(rounds, ours, bare), 1.5);
