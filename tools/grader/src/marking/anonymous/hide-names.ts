// Takes names out of a text, and out of every text in a value.

import type { Names } from "./class-names.ts";
import { signedPartsOf } from "./signed-lines.ts";
import { isCapitalized, type Word, wordsIn } from "./words.ts";

export const hiddenMark = "•••";

const maxWordsOfName = 5;

export function hideNames(text: string, names: Names): string {
  const words = wordsIn(text);
  const spans = [
    ...signedPartsOf(text),
    ...words.flatMap((_, at) => nameAt(at, words, text, names) ?? []),
  ];
  let [shown, from] = ["", 0];
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    // The words of one name become one mark, which then does not show how many there are.
    if (
      start >= from &&
      (from === 0 ||
        text.slice(from, start).trim() !== "" ||
        text.slice(from, start).includes("\n"))
    )
      shown += text.slice(from, start) + hiddenMark;
    from = Math.max(from, end);
  }
  return shown + text.slice(from);
}

/** The longest name that starts with this word. */
function nameAt(at: number, words: Word[], text: string, names: Names) {
  const first = words[at] as Word;
  let end = isName(first, names) ? first.end : undefined;
  let [joined, last] = [first.plain, first];
  for (const word of words.slice(at + 1, at + maxWordsOfName)) {
    if (!/^[ _.,'’-]{0,2}$/.test(text.slice(last.end, word.start))) break;
    // Canvas knows Ada Lovelace only as "lovelaceada".
    const spellings = [joined + word.plain, word.plain + joined, word.plain + first.plain];
    if (spellings.some((spelling) => names.whole.has(spelling) || names.parts.has(spelling)))
      end = word.end;
    [joined, last] = [joined + word.plain, word];
  }
  if (end === undefined) return undefined;
  // What stands right beside a name belongs to it: a first name, an initial, or the digits of a login.
  const [before, after] = [words[at - 1], words.find(({ start }) => start >= (end as number))];
  const isFirstName = (word: Word) =>
    /^\p{Lu}\p{Ll}*$/u.test(word.text) &&
    !names.ordinary.has(word.plain) &&
    !/^(by|author|name|from|for|and|thanks|dear|with)$/.test(word.plain);
  const joinsBefore =
    before &&
    isCapitalized(first) &&
    isFirstName(before) &&
    /^(\.? |['’])$/.test(text.slice(before.end, first.start));
  return {
    start: joinsBefore ? before.start : first.start,
    end: after?.start === end && /^\d/.test(after.text) ? after.end : end,
  };
}

function isName(word: Word, { whole, parts, ofClassmates, logins, ordinary }: Names): boolean {
  const { plain } = word;
  if (whole.has(plain) || parts.has(plain)) return isCapitalized(word) || !ordinary.has(plain);
  if (isCapitalized(word) && ofClassmates.has(plain)) return true;
  // Some scripts put no space between a name and the words around it.
  if (/^\P{ASCII}/u.test(plain) && word.text === word.text.toUpperCase())
    return [...parts].some((part) => part.length > 1 && plain.includes(part));
  if (ordinary.has(plain) || plain.length < (isCapitalized(word) ? 3 : 5)) return false;
  // A login is often a surname after an initial or two.
  const surnames = [plain, plain.slice(1), plain.slice(2)].filter(
    (rest, cut) => cut === 0 || rest.length >= 5,
  );
  return logins.some((login) =>
    surnames.some((rest) => login.startsWith(rest) || login.endsWith(rest)),
  );
}

/** These members are Goldleaf's own words, or the instructor's, and other code looks them up. */
const ownMembers =
  /^(kind|status|group|by|limit|signal|visibility|id|fileId|handIn|grading|column|output|assignment|title|language)$/;

/** The same value, with `hide` applied to each text in it. Bytes cannot be searched, so they are dropped. */
export function hiddenIn<T>(value: T, hide: (text: string) => string): T {
  if (typeof value === "string") return hide(value) as T;
  if (Array.isArray(value)) return value.map((member) => hiddenIn(member, hide)) as T;
  if (Buffer.isBuffer(value)) return Buffer.alloc(0) as T;
  if (typeof value !== "object" || value === null || value instanceof Map) return value;
  // A group and a check are known by their names.
  const isOwn = (key: string) => ownMembers.test(key) || (key === "name" && "maxScore" in value);
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [
      key,
      isOwn(key) && typeof member === "string" ? member : hiddenIn(member, hide),
    ]),
  ) as T;
}
