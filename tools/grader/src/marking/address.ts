// The marking page's address. It is kept in the folder, so that open tabs find the server after a restart.

import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { writeWhole } from "@goldleaf/base";
import * as z from "zod";
import { storeName } from "#results";

const schema = z.object({
  secret: z.string().regex(/^[\da-f]{32}$/),
  port: z.int().min(1).max(65535),
});

const pathIn = (dir: string) => join(dir, storeName, "address.json");

export const newSecret = (): string => randomBytes(16).toString("hex");

/** Undefined if none is kept, or if that cannot be read. A new address then does no harm. */
export function keptAddress(dir: string): z.infer<typeof schema> | undefined {
  try {
    return schema.parse(JSON.parse(readFileSync(pathIn(dir), "utf8")));
  } catch {
    return undefined;
  }
}

export const keepAddress = (dir: string, address: z.infer<typeof schema>): void =>
  writeWhole(pathIn(dir), JSON.stringify(address));
