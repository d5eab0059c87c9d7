// Whether one source file uses another, as far as its text shows.
import { posix } from "node:path";
import { escapeRegExp } from "@goldleaf/base";
import { languageOf } from "./file-names.ts";

/** Whether `text` names the file: in full, as an object file, in an import, or as a relative path. */
export function namesFile(text: string, path: string): boolean {
  const { base, name } = posix.parse(path);
  const [file, stem] = [escapeRegExp(base), escapeRegExp(name)];
  const use = String.raw`(?<![\w.-])(${file}|${stem}\.o|(import|from) ${stem}|\./${stem})(?![\w-])`;
  return text.includes(name) && new RegExp(use).test(text);
}

/**
 * Returns a function that tells whether the source file `user`, whose text is `code`, uses a path. A file
 * also counts as used if `user` mentions one of the names that it `declares`.
 */
export function filesUsedBy(
  user: string,
  code: string,
): (path: string, declares?: string[]) => boolean {
  const modules = new Set(languageOf(user)?.modulesUsed?.(code, user));
  return (path, declares = []) => {
    const { dir, name } = posix.parse(path);
    // A file such as __init__.py or index.js stands for its folder.
    const module = languageOf(path)?.folderModule === name ? posix.basename(dir) : name;
    // Go uses no file by its name, so a file that happens to be called after a variable is not used.
    const names =
      languageOf(path)?.namesDeclared && !languageOf(path)?.importsByStem
        ? declares
        : [module, ...declares];
    return names.some((name) => modules.has(name.split(".")[0] as string)) || namesFile(code, path);
  };
}
