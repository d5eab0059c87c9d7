// node:test shows no tree of its tests, so their places are counted as they start.

/** The place of the latest test or suite of each full name, and how many have started within it. */
const seen = new Map([["", { place: [] as number[], children: 0 }]]);

/** Such as "2.0" for the first test in a file's third suite. Call it once for each test that starts. */
export const placeOf = (fullName: string, name: string): string =>
  add(fullName, name).place.join(".");

function add(fullName: string, name = fullName.split(" > ").at(-1) as string) {
  const parentName = fullName.slice(0, Math.max(0, fullName.length - ` > ${name}`.length));
  const parent: { place: number[]; children: number } = seen.get(parentName) ?? add(parentName);
  const added = { place: [...parent.place, parent.children++], children: 0 };
  seen.set(fullName, added);
  return added;
}
