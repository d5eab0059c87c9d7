import { isExpected, reasonOf } from "@goldleaf/base";
import { CommanderError } from "commander";
import { tell } from "./output.ts";

/** Tells an expected error from a bug, says which it was, and returns the exit status. */
export async function tellError(error: unknown): Promise<number> {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const { describeRefusal } = await import("./refusals.ts");
  if (isExpected(error)) tell(describeRefusal(error) ?? reasonOf(error));
  else tell(`This is a bug in Goldleaf:\n${(error as Error).stack}`);
  return 2;
}
