import type * as z from "zod";
import type { Needs } from "#model";

/** The loader knows no kind of group, mode of comparison or instrument. It is given them. */
export interface Vocabulary {
  kinds: KindKeys[];
  modes: { name: string; about: string; ignores?: string[] }[];
  instruments: { key: string; about: string; tool: string }[];
}

/** How a kind of group is written. */
export interface KindKeys {
  /** The key that makes a group one of this kind. */
  key: string;
  /** That key, and the others that belong to the kind. */
  keys: z.ZodRawShape;
  needs(keys: Record<string, unknown>): Needs;
  mistakes(keys: Record<string, unknown>): [key: string, problem: string][];
}
