// What a file's or a folder's name says about it.
import { posix } from "node:path";
import { escapeRegExp } from "@goldleaf/base";

// A browser or Canvas may number a second download as `hw.tar (1).gz` or `hw.tar-1.gz`.
const archiveEnding = /\.(zip|rar|7z|tgz|txz|tbz2?|tar|tar([ -]\(?\d+\)?)?\.(gz|xz|bz2|zst))$/i;

/** This includes formats that cannot be unpacked, so that students who use them are told so. */
export const isArchiveName = (name: string): boolean => archiveEnding.test(name);

export const withoutArchiveEnding = (name: string): string =>
  name.replace(archiveEnding, "") || name;

export const isTestFolderName = (name: string): boolean =>
  /^(tests?|specs?|__tests__)$/i.test(name);

/** `test_main.py`, `MainTest.java`, `main.spec.js` and anything in `tests/`, but not `contest.py`. */
export function isTestPath(path: string): boolean {
  const { dir, name } = posix.parse(path);
  const words = name.replace(/([a-z])([A-Z])/g, "$1 $2");
  const isNamedSo = /^(conf)?test|(^|[^a-z])((unit|py)?test(s|er)?|spec)([^a-z]|$)/i.test(words);
  return isNamedSo || dir.split("/").some(isTestFolderName);
}

const copyMark = String.raw`(?: ?\(\d+\)|[ -]\d+|(?: - |[ _-])copy)*`;

/**
 * Whether `name` is `wanted` as a computer may have changed it: in another letter case, as a copy
 * (`main (1).py`, `Copy of main.py`) or with a second ending (`main.py.txt`, `main.py.py`).
 */
export const isRespelling = (name: string, wanted: string): boolean =>
  new RegExp(`^(?:copy of )?${spellingsOf(wanted)}$`, "i").test(name);

/** Like `isRespelling`, but also allows a prefix such as the student's name: `ann_main.py`. */
export const resembles = (name: string, wanted: string): boolean =>
  new RegExp(`(?:^|[ ._-])${spellingsOf(wanted)}$`, "i").test(name);

function spellingsOf(wanted: string): string {
  const { name, ext } = posix.parse(wanted);
  const [stem, ending] = [escapeRegExp(name), escapeRegExp(ext)];
  return `${stem}${copyMark}${ending}${copyMark}(?:${ending})?(?:\\.txt)?`;
}
