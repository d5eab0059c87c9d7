// The places where people say who they are, whether or not the download has their names.

const whose = `(?:(?:student|full|first|last|user|your|my|partner)(?:'s)?[ _-]?)`;
const surely = String.raw`@author|(?:authors?|programmers?|partners?|collaborators?|${whose}(?:names?|id|number|no)|(?:net[ _]?id|log ?in|e-?mail(?: address)?)(?=\W+\S+\s*$))(?: \d|\(s\))?[_* ]*[:=]|(?:written|created|submitted|made|authored|coded|done) by:?|copyright(?: \(c\))?(?: \d{4})?`;
const perhaps = String.raw`(?:names?|students?|by|team|members?)(?: \d|\(s\))?[_* ]*[:=]`;
/**
 * A star may belong to a pointer. So it starts a comment only at the start of a line, before a space or a
 * second star.
 */
const commentStart = String.raw`(?:#+|\/\/+|\/\*+|(?<=^[ \t]*)(?:\*+ |\*\*|--|%+)|"""|'''|<!--|__)[ \t*_-]*`;
const twoNames = String.raw`["']?\p{Lu}[\p{L}'.-]*,? \p{Lu}`;

/**
 * Code has such words too, as in `author: str`. So a label counts only in a comment, or before two
 * capitalised words.
 */
const labels = [
  new RegExp(String.raw`(?:^|\s)${commentStart}(?:${surely})[ \t*]*(?<rest>\S.*)`, "dgimu"),
  new RegExp(
    String.raw`^[ \t]*(?:${commentStart})?(?:${surely}|${perhaps})[ \t*]*(?<rest>\S.*)`,
    "dgimu",
  ),
];
const startsWithNames = new RegExp(`^${twoNames}`, "u");

const addresses =
  /(?<![\p{L}\d._%+-])[\p{L}\d._%+-]{1,64}@[\p{L}\d-]+(?:\.[\p{L}\d-]+)*\.\p{L}{2,}|(?<=(?:\/home|[/\\]Users|github\.com)[/\\]+)[^\s/\\"']+/gu;

export interface Signed {
  start: number;
  end: number;
  text: string;
}

/** Finds the text after a label such as `# Author:`, email addresses, and logins in home folders' paths. */
export function signedPartsOf(text: string): Signed[] {
  const labelled = labels.flatMap((label, at) =>
    [...text.matchAll(label)].flatMap(({ groups, indices }) => {
      const [rest = "", [start, end] = [0, 0]] = [groups?.rest, indices?.groups?.rest];
      return at === 0 || startsWithNames.test(rest) ? { start, end, text: rest } : [];
    }),
  );
  const found = [...text.matchAll(addresses)].map(({ 0: part, index }) => ({
    start: index,
    end: index + part.length,
    text: part,
  }));
  return [...labelled, ...found];
}
