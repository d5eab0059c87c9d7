import { posix } from "node:path";
import { isPackagesName, marksEnvironment } from "../intake/names.ts";

const libraryFolder = /^(vendor|third[_-]?party|_deps|CMakeFiles|googletest|gtest|gmock|catch2)$/i;
const libraryFile =
  /^((catch(_amalgamated)?|doctest|acutest|munit|unity(_internals)?|g(test|mock)(-all)?|stb_\w+)\.[ch](pp|c)?|jquery[-.\d]*\.js|.*\.min\.js)$/i;

/** For the paths of one hand-in: the folder or file of other people's code that a path belongs to. */
export function libraryFinder(paths: string[]): (path: string) => string | undefined {
  const environments = new Set(
    paths.flatMap((path) => {
      const names = path.split("/");
      const mark = names.findIndex(marksEnvironment);
      // An environment that was made at the top holds the student's own files too.
      return mark > 0 ? [names.slice(0, mark).join("/")] : [];
    }),
  );
  return (path) => {
    let folder = "";
    for (const name of path.split("/").slice(0, -1)) {
      folder = posix.join(folder, name);
      if (isPackagesName(name) || libraryFolder.test(name) || environments.has(folder))
        return `${folder}/`;
    }
    return libraryFile.test(posix.basename(path)) ? path : undefined;
  };
}
