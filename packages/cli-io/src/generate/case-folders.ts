import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { reasonOf, UsageError, UserError } from "../errors.ts";

const maxCount = 10_000;

export interface CaseFolder {
  name: string;
  /** The text of each file, by its name. */
  files: Record<string, string>;
}

/** Reads `--seed TEXT [--count N] --out DIR`. */
export function readGeneratorOptions(verb: string, args: string[], defaultCount: number) {
  const text = { type: "string" } as const;
  const { values } = parseArgs({
    args,
    options: { seed: text, out: text, count: { ...text, default: `${defaultCount}` } },
  });
  const { seed, out } = values;
  const count = Number(values.count);
  if (seed === undefined || !out) throw new UsageError(`${verb} needs --seed TEXT and --out DIR`);
  if (!/^\d+$/.test(values.count) || count < 1 || count > maxCount) {
    throw new UsageError(
      `--count must be a whole number from 1 to ${maxCount}, not "${values.count}"`,
    );
  }
  return { seed, count, out };
}

/** Fills a new or empty folder. The names get numbers, so that they sort in the order given. */
export function writeCaseFolders(verb: string, out: string, cases: CaseFolder[]): void {
  const width = String(cases.length).length;
  try {
    if (existsSync(out) && readdirSync(out).length > 0) throw new Error("it is not empty");
    for (const [index, { name, files }] of cases.entries()) {
      const dir = join(out, `${String(index + 1).padStart(width, "0")}-${name}`);
      mkdirSync(dir, { recursive: true });
      for (const [file, text] of Object.entries(files)) writeFileSync(join(dir, file), text);
    }
  } catch (error) {
    throw new UserError(`${out}: cannot ${verb} into it: ${reasonOf(error)}`);
  }
}
