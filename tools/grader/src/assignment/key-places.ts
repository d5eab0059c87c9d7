// Finds where a key is allowed. A correct key with the wrong indent is a more common mistake than a
// wrong key.
import * as z from "zod";

/** Lists the places where `key` is allowed, such as "at the top", "under submission" and "in a group". */
export function placesOf(key: string, schema: z.core.$ZodType, place = "at the top"): string[] {
  if (schema instanceof z.ZodArray) return placesOf(key, schema.element, "in a group");
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodPrefault)
    return placesOf(key, schema.unwrap(), place);
  if (!(schema instanceof z.ZodObject)) return [];
  const inner = Object.entries(schema.shape).flatMap(([name, value]) =>
    placesOf(key, value, `under ${name}`),
  );
  return [...new Set([...(Object.hasOwn(schema.shape, key) ? [place] : []), ...inner])];
}
