import * as z from "zod";

/** A list of words. The older format writes it as one string, and the newer one as a list. */
export const words = z.preprocess(
  (given) => (typeof given === "string" ? given.split(/\s+/).filter(Boolean) : (given ?? [])),
  z.array(z.string()),
);
