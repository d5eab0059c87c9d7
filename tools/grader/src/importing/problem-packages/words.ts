import * as z from "zod";

/** A list of words. The older format writes it as one string, and the newer one as a list. */
export const words = z.preprocess(
  (given) => (typeof given === "object" ? (given ?? []) : (String(given).match(/\S+/g) ?? [])),
  z.array(z.string()),
);
