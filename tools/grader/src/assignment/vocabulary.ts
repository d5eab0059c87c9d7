import type * as z from "zod";
import type { Needs } from "#model";

/**
 * The kinds of group, modes of comparison and instruments. They are passed to the loader, which knows
 * none of them itself.
 */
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
