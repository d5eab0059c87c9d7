import { spawnSync } from "node:child_process";
import { path } from "zx";
import { programPath, root } from "../lib/repo.ts";
import { env, race, report } from "./measure.ts";

const cwd = path.join(root, "fixtures/card-game/cases/edge/full-hands");

// Not through zx, whose shell would add the same time to both sides and flatter the ratio.
const node = (args: string[]) => () => {
  if (spawnSync(process.execPath, args, { cwd, env }).status !== 0) throw new Error(args.join(" "));
};

const game = node([programPath("game"), "alice.txt", "bob.txt"]);
report("game / node -e 0", await race(201, game, node(["-e", "0"])), { limit: 1.5, goal: 1.3 });
