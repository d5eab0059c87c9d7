// Makes the sample submissions in one language into folders that a student could have submitted.
import { count, type Tree, under } from "@goldleaf/base";
import type { OfferedLanguage } from "#languages";
import type { Version } from "../plan.ts";
import { uniqueNames } from "./names.ts";
import type { ProblemPackage } from "./package.ts";
import { entryOf, sourcesOf, withUsualEndings } from "./programs.ts";
import type { SampleSubmission } from "./samples.ts";

export const solutionDir = "examples/correct";

export interface Examples {
  /** All but the solution, at their paths in the assignment. */
  files: Tree;
  solution?: Version;
  /** One of them has more than one source file. */
  hasSeveralSources: boolean;
}

/**
 * The folders whose submissions should build and lose points, which is what `audit` requires of a wrong
 * example.
 */
const losesPoints =
  /^(wrong.answer|time.limit.exceeded|run.time.error|partially.accepted|rejected|brute.force|no.output|output.limit)$/;

/** With `keepNames`, one of the package's own files starts the program and refers to the others by name. */
export function examplesIn(
  language: OfferedLanguage,
  samples: SampleSubmission[],
  keepNames: boolean,
  source: ProblemPackage,
): Examples {
  const own = samples.filter((sample) => sample.language === language);
  if (own.length < samples.length) {
    source.leaveOut(`${count(samples.length - own.length, "submission")} not in ${language.title}`);
  }
  const usable = own.flatMap((sample) => {
    const sources = withUsualEndings(sample.tree, language);
    const tree = keepNames ? sources : withMainFile(sources, language);
    if (tree) return [{ ...sample, tree }];
    source.leaveOut(
      `submissions/${sample.verdict}/${sample.name}: it is not clear which file starts it`,
    );
    return [];
  });
  const [solution] = usable
    .filter(({ verdict }) => verdict === "accepted")
    .sort((a, b) => a.tree.size - b.tree.size);

  const nameFor = uniqueNames();
  const dirFor = ({ verdict, name }: SampleSubmission) =>
    `${losesPoints.test(verdict) ? "examples" : "other-submissions"}/${nameFor(`${verdict}-${name.replace(/\.[^.]+$/, "")}`)}`;
  const files = usable
    .filter((sample) => sample !== solution)
    .flatMap((sample) => under(dirFor(sample), sample.tree));
  const hasSeveralSources = usable.some(({ tree }) => sourcesOf(tree, language).length > 1);
  return {
    files: new Map(files),
    solution: solution && {
      place: `submissions/accepted/${solution.name}`,
      tree: solution.tree,
      namedAs: "solution",
    },
    hasSeveralSources,
  };
}

/** Renames the file that starts the program to the one that students submit. No byte changes. */
function withMainFile(tree: Tree, language: OfferedLanguage): Tree | undefined {
  const entry = entryOf(tree, language);
  // Java's build finds the main class by itself, and needs the files' own names when they are several.
  if (language.name === "java" && sourcesOf(tree, language).length > 1) return tree;
  if (entry === undefined || (entry !== language.mainFile && tree.has(language.mainFile)))
    return undefined;
  return new Map(
    [...tree].map(([path, file]) => [path === entry ? language.mainFile : path, file]),
  );
}
