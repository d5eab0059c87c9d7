// Parses times as learning systems write them. Many have no time zone, and get one later from the due
// date.
import * as z from "zod";

const iso = z.iso.datetime({ offset: true, local: true });
const zone = /(Z|[+-]\d\d:\d\d)$/;

export const zoneOf = (time: string): string | undefined => zone.exec(time)?.[0];

/**
 * Converts a time to ISO 8601. It also accepts `2027-02-03 17:15:00 -0800`, and returns undefined for
 * an invalid time.
 */
export function asIso(written: string): string | undefined {
  const time = written
    .trim()
    .replace(/^([\d-]{10}) /, "$1T")
    .replace(/ ?(UTC|Z)$/, "Z")
    .replace(/ ?([+-]\d\d):?(\d\d)$/, "$1:$2");
  return iso.safeParse(time.replace(/(T\d\d:\d\d)(?!:)/, "$1:00")).success ? time : undefined;
}

/** Converts a time to milliseconds since 1970. A time with no zone is taken to be in `usualZone`. */
export function instantOf(written: string | undefined, usualZone = "Z"): number | undefined {
  const time = written === undefined ? undefined : asIso(written);
  return (time && Date.parse(zoneOf(time) ? time : time + usualZone)) || undefined;
}

const months = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

/**
 * Converts times such as `Wednesday, 3 February 2027, 5:15 PM` and `Feb 3, 2027 515 PM`. Any other text
 * is returned unchanged.
 */
export function fromEnglish(written: string): string {
  const pattern =
    /^(?:\w+day, )?(?:(\d\d?) ([a-z]+)|([a-z]+) (\d\d?)),? (\d{4}),? (\d\d?):?(\d\d)(?:\s([ap])m)?$/i;
  const match = pattern.exec(written.trim());
  if (match === null) return written;
  const [, day1, month1, month2, day2, year, hour, minute, half] = match;
  const month = months.indexOf((month1 ?? month2 ?? "").slice(0, 3).toLowerCase()) + 1;
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : hour;
  const two = (value: unknown) => `${value}`.padStart(2, "0");
  return asIso(`${year}-${two(month)}-${two(day1 ?? day2)}T${two(hours)}:${minute}:00`) ?? written;
}
