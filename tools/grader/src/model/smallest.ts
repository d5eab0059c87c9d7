/** Anything shorter fits on a screen. Among such cases, the instructor's order decides. */
const readableSize = 400;

/** The failure that is the easiest to read. `sizeOf` gives the length of its input and its expected output. */
export const smallestOf = <T>(failures: T[], sizeOf: (failure: T) => number): T =>
  failures.reduce((best, other) =>
    Math.max(readableSize, sizeOf(other)) < Math.max(readableSize, sizeOf(best)) ? other : best,
  );
