/** Limits that assignments often set: months, hours, letters, days, minutes, bytes, degrees, an int. */
const familiar = [12, 15, 20, 23, 24, 25, 26, 30, 31, 50, 59, 60, 200, 255, 360, 500, 2 ** 31 - 1];

/**
 * Guesses how large values may be, if `seen` is the greatest in the cases. It is the next limit that an
 * assignment is likely to set, and never has more digits than `seen`.
 */
export function usualLimit(seen: number): number {
  if (/^10+$/.test(`${seen}`)) return seen;
  const nines = 10 ** `${Math.floor(seen)}`.length - 1;
  return Math.min(Math.max(seen, nines), ...familiar.filter((limit) => limit >= seen));
}
