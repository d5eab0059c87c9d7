import type { Files } from "@goldleaf/base";
/** All that a program is given for one run. */
export interface Input {
  args: string[];
  files: Files;
  stdin: Buffer;
}
