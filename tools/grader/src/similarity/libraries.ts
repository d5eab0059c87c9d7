import { posix } from "node:path";
import { isGeneratedFolder, isLibraryName, marksEnvironment } from "#languages";

/**
 * Given one submission's paths, returns a function that finds the third-party folder or file that a
 * path belongs to.
 */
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
      if (isGeneratedFolder(name) || isLibraryName(name) || environments.has(folder))
        return `${folder}/`;
    }
    return isLibraryName(posix.basename(path)) ? path : undefined;
  };
}
