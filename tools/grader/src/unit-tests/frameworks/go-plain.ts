// Go's own command for the provided tests.

import { posix } from "node:path";
import { type Files, filesOf } from "@goldleaf/base";
import { join as joinWords, quote } from "shlex";
import { languageOf, warmGoCache } from "#languages";
import type { PlainCommand, ProjectFiles } from "./framework.ts";
import { foldersOf, needModule, testingPackages } from "./go-build.ts";

export function plainGo({ tree, own, testFiles }: ProjectFiles): PlainCommand {
  const files = filesOf(tree);
  const provided = [...files.keys()].filter((path) => path.endsWith("_test.go") && !own.has(path));
  const keyOf = (file: string, name: string) => `${packageIn(posix.dirname(file), files)} ${name}`;
  // Every group gets the files of `submission.provide`. Their tests are compiled, but are not this group's.
  const others = provided
    .filter((path) => !testFiles.includes(path))
    .flatMap((path) =>
      (languageOf(path)?.namesDeclared?.(`${files.get(path)}`) ?? []).map((name) =>
        keyOf(path, name),
      ),
    );
  const kept = provided.map((path) => `! -path ${quote(`./${path}`)}`).join(" ");
  // A pattern passes over a folder whose files are all left out by their build constraints.
  const packages = joinWords(
    foldersOf(testFiles).map((folder) => (folder === "." ? "." : `./${folder}/...`)),
  );
  return {
    line: `find . -name '*_test.go' ${kept} -delete && ${needModule} && go test -json -vet=off ${packages} > {results}`,
    advice: "That line deletes the student's own tests from the copy that it runs in.",
    prebuilt: async ({ buildOnce }) =>
      (await buildOnce(new Map(), warmGoCache("", testingPackages))).made,
    keyOf: ({ file, name }) => keyOf(file, name),
    resultsIn: (reported) =>
      reported
        .filter((test) => !others.includes(`${test.class} ${test.name.split("/")[0]}`))
        .map((test) => ({ ...test, key: `${test.class} ${test.name}` })),
  };
}

/** The import path of a folder. */
function packageIn(folder: string, files: Files): string {
  const manifest = files.get(posix.join(folder, "go.mod"))?.toString() ?? "";
  const module = /^\s*module\s+"?([^\s"]+)/m.exec(manifest)?.[1];
  if (module || folder === ".") return module ?? "work";
  return `${packageIn(posix.dirname(folder), files)}/${posix.basename(folder)}`;
}
