import { fs, glob, os, path } from "zx";
import { programPath, root, scratch } from "../lib/repo.ts";
import { race, report, run } from "./measure.ts";

const animal = `node '${programPath("animal")}'`;

/** A game, and then its two judges, which exit with 42 for a right answer. */
function playAndJudge(input: string, player = animal): string {
  const saved = input.endsWith("gameRun") ? "animalData1" : "expected/animalData";
  // The judges read the case's animalData as it was before the game saved over it.
  return `cd '${path.dirname(input)}' && played=$(mktemp -d "$PWD-XXXXXX") && cp -r . "$played" && cd "$played"
    ${player} < '${input}' > printed; cd "$OLDPWD"
    ${animal} judge-play '${input}' expected/stdout . < "$played/printed"; [ $? = 42 ] || exit 1
    ${animal} judge-save '${input}' ${saved} . < "$played/animalData"; [ $? = 42 ]`;
}

// One script a case. `animal` saves into its folder, so each round gets a fresh copy of the cases.
const rounds = 5;
const lists: string[] = [];
const copies = scratch();
for (let round = 0; round < rounds; round++) {
  const dir = path.join(copies, `${round}`);
  fs.copySync(path.join(root, "fixtures"), dir);
  const found = (pattern: string) => glob.sync(pattern, { cwd: dir, absolute: true });
  const deals = found("card-game/cases/*/*/alice.txt").map(
    (alice) => `'${alice}' '${path.dirname(alice)}/bob.txt'`,
  );
  const games = found("animal-game/cases/*/{stdin,gameRun}");
  const cards = deals.map((hands) => `exec node '${programPath("game")}' ${hands}`);
  const animals = games.map((input) => playAndJudge(input));
  // `grade verify` also builds each starter, and runs each correct example on the cases.
  const model = `'${dir}/animal-game/examples/correct/a.out'`;
  const builds = [
    `cd '${dir}/card-game/examples/correct' && make && ${deals.map((hands) => `./game ${hands}`).join(" && ")}`,
    `cd '${dir}/animal-game/examples/correct' && g++ Guess.cpp && ${games.map((input) => `(${playAndJudge(input, model)})`).join(" && ")}`,
    `cd '${dir}/card-game/starter' && make`,
    `cd '${dir}/animal-game/starter' && g++ Guess.cpp`,
  ];
  lists.push(path.join(dir, "runs"));
  fs.writeFileSync(path.join(dir, "runs"), [...builds, ...animals, ...cards].join("\0"));
}

const ours = () => run`node ${programPath("grade")} verify`;
const bare = () => run`xargs -0 -n 1 -P ${os.availableParallelism()} sh -c < ${lists.pop()}`;
report("grade verify / xargs", await race(rounds, ours, bare), { limit: 1.9, goal: 1.5 });
