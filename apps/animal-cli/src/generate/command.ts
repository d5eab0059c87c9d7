// `animal generate`: writes a case folder for each game, the smallest first.
import { print } from "@goldleaf/cli-io";
import { Random, readGeneratorOptions, writeCaseFolders } from "@goldleaf/cli-io/generate";
import { filesOf, sizeOf } from "../script/script.ts";
import { count } from "../words.ts";
import { buildGame } from "./build-game.ts";
import { type Plan, plans } from "./plans.ts";

export async function run(args: string[]): Promise<void> {
  const options = readGeneratorOptions("generate", args, 40);
  const random = new Random(options.seed);
  const games = [];
  for (let index = 0; index < options.count; index++) {
    const plan = plans[index % plans.length] as Plan;
    const script = await buildGame(plan, random);
    games.push({ name: plan.name, files: filesOf(script), size: sizeOf(script) });
  }
  games.sort((a, b) => a.size - b.size);
  writeCaseFolders("generate", options.out, games);
  print(`Wrote ${count(games.length, "game")} into ${options.out}\n`);
}
