import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { reasonOf, UsageError, UserError } from "@goldleaf/cli-io";
import { formatHand } from "../hand.ts";
import { dealAll } from "./deals.ts";

const maxCount = 10_000;

/** `game deal`: writes one case folder a deal, and returns a line that says so. */
export function deal(args: string[]): string {
  const text = { type: "string" } as const;
  const { values } = parseArgs({
    args,
    options: { seed: text, out: text, count: { ...text, default: "200" } },
  });
  const { seed, out } = values;
  const count = Number(values.count);
  if (seed === undefined || !out) throw new UsageError("deal needs --seed TEXT and --out DIR");
  if (!/^\d+$/.test(values.count) || count < 1 || count > maxCount) {
    throw new UsageError(
      `--count must be a whole number from 1 to ${maxCount}, not "${values.count}"`,
    );
  }

  try {
    if (existsSync(out) && readdirSync(out).length > 0) throw new Error("it is not empty");
    for (const [index, { name, alice, bob }] of dealAll(seed, count).entries()) {
      const dir = join(out, `${String(index + 1).padStart(String(count).length, "0")}-${name}`);
      mkdirSync(dir, { recursive: true });
      writeFileSync(join(dir, "alice.txt"), formatHand(alice));
      writeFileSync(join(dir, "bob.txt"), formatHand(bob));
    }
  } catch (error) {
    throw new UserError(`${out}: cannot deal into it: ${reasonOf(error)}`);
  }
  return `Wrote ${count} ${count === 1 ? "deal" : "deals"} into ${out}\n`;
}
