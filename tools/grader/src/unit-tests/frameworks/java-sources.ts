// Finds the student's sources that could replace a class that the assignment asks for, or a library's
// class.

import type { Files } from "@goldleaf/base";
import { isTestPath } from "#intake";
import { packageIn } from "#languages";
import { javaTypesIn, supersededClasses, withoutJavaText } from "#projects";
import type { Framework } from "./framework.ts";

const sourcesIn = (files: Files) => [...files].filter(([path]) => path.endsWith(".java"));

export const javaImpostors: Framework["impostors"] = async ({
  extra,
  wanted,
  given,
  solution,
  expected,
}) => {
  const tests = sourcesIn(given).map(([, bytes]) => withoutJavaText(bytes));
  const ofCourse = new Set(
    [...sourcesIn(given), ...sourcesIn(solution ?? new Map())].flatMap(([, bytes]) =>
      javaTypesIn(bytes),
    ),
  );
  const packages = new Set(sourcesIn(given).map(([, bytes]) => packageIn(bytes)));
  /** A class of the tests' own package wins over one that they import with `*`, such as JUnit's `Test`. */
  function hidesLibrary(path: string, bytes: Buffer): boolean {
    const [name = ""] = javaTypesIn(bytes);
    const isUsed = (code: string) =>
      new RegExp(`(?<![\\w.])${name}\\b`).test(code) && !new RegExp(`\\.${name}\\s*;`).test(code);
    // Without the solution, nothing says which other classes the tests expect of a student.
    const isForeign = solution ? !ofCourse.has(name) : isTestPath(path);
    return name !== "" && isForeign && packages.has(packageIn(bytes)) && tests.some(isUsed);
  }

  const hiding = sourcesIn(extra).filter((source) => hidesLibrary(...source));
  const superseded = supersededClasses(extra, new Map([...wanted, ...given]), expected);
  return [...hiding.map(([path]) => path), ...superseded];
};
