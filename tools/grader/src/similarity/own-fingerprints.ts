import { groupBy } from "@goldleaf/base";
import { type Fingerprint, tokensInFingerprint } from "./fingerprints.ts";

/**
 * The fingerprints of one file that are mostly the student's own tokens. A small edit of given code
 * makes many new fingerprints, and those are nearly all given tokens.
 */
export function ownFingerprints(all: Fingerprint[], given: Set<number>): Fingerprint[] {
  return [...groupBy(all, ({ run }) => run).values()].flatMap((prints) => {
    const isGiven = new Uint8Array((prints.at(-1)?.start ?? 0) + tokensInFingerprint);
    for (const { hash, start } of prints)
      if (given.has(hash)) isGiven.fill(1, start, start + tokensInFingerprint);
    const givenIn = ({ start }: Fingerprint) =>
      isGiven.subarray(start, start + tokensInFingerprint).reduce((sum, flag) => sum + flag, 0);
    return prints.filter((print) => givenIn(print) < tokensInFingerprint / 2);
  });
}
