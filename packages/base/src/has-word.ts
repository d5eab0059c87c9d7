/** Whether a name such as `myHiddenTests.py` holds a whole word that the pattern `words` matches. */
export function hasWord(name: string, words: string): boolean {
  const spaced = name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .replace(/[^a-z]+/g, " ");
  return new RegExp(`\\b(${words})\\b`).test(spaced);
}
