// The `submission` of an imported assignment: what students submit, and how it is built and run.
import { posix } from "node:path";
import { readEntry, type Tree } from "@goldleaf/base";
import { quote } from "shlex";
import { inGraderFolder } from "#grader-folder";
import type { OfferedLanguage } from "#languages";
import { examplesIn } from "./examples.ts";
import type { ProblemPackage } from "./package.ts";
import { markedEntry, sourcesOf, withUsualEndings } from "./programs.ts";
import type { SampleSubmission } from "./samples.ts";

/** The package's Java classes have any name, so a script finds the one to start. */
const javaBuildScript = "build-java.sh";
// Judges give Java a deep stack, and solutions count on it.
const javaCommands = {
  build: `sh ${javaBuildScript}`,
  run: "java -Xss64m -cp classes @main-class",
};

/** The keys, and the files that go with them: the included ones and the examples. */
export function importSubmission(
  language: OfferedLanguage,
  samples: SampleSubmission[],
  source: ProblemPackage,
) {
  const { mainFile, ignore } = language;
  const provided = includedFiles(language, source);
  const driver = markedEntry(provided, language);
  const examples = examplesIn(language, samples, driver !== undefined, source);
  const { solution } = examples;

  const isSingle = !examples.hasSeveralSources && sourcesOf(provided, language).length === 0;
  const isJava = language.name === "java";
  if (isJava)
    provided.set(javaBuildScript, readEntry(inGraderFolder("templates/import", javaBuildScript)));
  const commands = isJava
    ? javaCommands
    : {
        build: language.build?.(isSingle ? mainFile : `*${posix.extname(mainFile)}`),
        run: language.run.replace(mainFile, () => quote(driver ?? mainFile)),
      };
  const besideDriver = sourcesOf(solution?.tree ?? new Map(), language).filter(
    (path) => !provided.has(path),
  );
  const submission = {
    files: driver === undefined ? [mainFile] : besideDriver,
    ignore,
    ...commands,
  };
  return { submission, provided, examples };
}

/** A language's own folder in include/ takes the place of the default one. */
function includedFiles(language: OfferedLanguage, source: ProblemPackage): Tree {
  const present = source.namesIn("include");
  const code = [...language.codes, "default"].find((name) => present.includes(name));
  return code ? withUsualEndings(source.takeFolder(`include/${code}`), language) : new Map();
}
