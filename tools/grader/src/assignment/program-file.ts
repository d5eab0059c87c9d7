import { posix } from "node:path";
import { split } from "shlex";
import type { Config } from "./schema.ts";

/** The file that `run` starts, if that is one of the submission's: `game` for `./game`. */
export function programFile({ submission }: Pick<Config, "submission">): string | undefined {
  const [word = ""] = split(submission.run);
  return word.includes("/") && !word.startsWith("/") ? posix.normalize(word) : undefined;
}
