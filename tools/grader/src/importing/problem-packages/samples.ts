// A package's submissions/ folder: the programs that its authors wrote to try the cases.

import { GraderError, type Tree } from "@goldleaf/base";
import { languageNames, type OfferedLanguage, offeredLanguages } from "#languages";
import type { ProblemPackage } from "./package.ts";
import { soleLanguageOf } from "./programs.ts";

export interface SampleSubmission {
  /** The folder that it lies in, such as `wrong_answer`. */
  verdict: string;
  name: string;
  language?: OfferedLanguage;
  tree: Tree;
}

export function readSamples(source: ProblemPackage): SampleSubmission[] {
  return source.namesIn("submissions").flatMap((verdict) =>
    source
      .namesIn(`submissions/${verdict}`)
      .filter((name) => !name.startsWith("."))
      .map((name) => {
        const tree = source.takeFolder(`submissions/${verdict}/${name}`);
        return { verdict, name, language: soleLanguageOf(tree), tree };
      }),
  );
}

/** Of the languages with an accepted submission, the one that has the most submissions. */
export function likeliestLanguage(samples: SampleSubmission[], place: string): OfferedLanguage {
  const writtenIn = (wanted: OfferedLanguage) =>
    samples.filter(({ language }) => language === wanted);
  const [best] = offeredLanguages
    .filter((language) => writtenIn(language).some(({ verdict }) => verdict === "accepted"))
    .sort((a, b) => writtenIn(b).length - writtenIn(a).length);
  if (best) return best;
  const advice = `say which students will use, with --language ${languageNames.join("|")}`;
  throw new GraderError(`${place} has no accepted submission in a supported language; ${advice}`);
}
