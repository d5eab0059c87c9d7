import { readGeneratorOptions, writeCaseFolders } from "@goldleaf/cli-io/generate";
import { formatHand } from "../hand.ts";
import { dealAll } from "./deals.ts";

/** `game deal`: writes a case folder for each deal, and returns a line that says so. */
export function deal(args: string[]): string {
  const { seed, count, out } = readGeneratorOptions("deal", args, 200);
  const cases = dealAll(seed, count).map(({ name, alice, bob }) => ({
    name,
    files: { "alice.txt": formatHand(alice), "bob.txt": formatHand(bob) },
  }));
  writeCaseFolders("deal", out, cases);
  return `Wrote ${count} ${count === 1 ? "deal" : "deals"} into ${out}\n`;
}
