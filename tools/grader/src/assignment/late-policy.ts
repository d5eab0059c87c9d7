// The `late` key of assignment.yaml.
import { asIso, instantOf, zoneOf } from "@goldleaf/base";
import { DateTime, IANAZone } from "luxon";
import * as z from "zod";

const example = "2027-02-03T23:59-08:00";

export const late = z
  .strictObject({
    due: z
      .string()
      .refine(asIso, `must be a time with its zone, such as ${example}`)
      .describe(
        `A time such as ${example}. With \`zone\` it needs no offset. Without seconds it lasts to the end of its minute.`,
      ),
    zone: z
      .string()
      .refine((name) => IANAZone.isValidZone(name), "must name a zone, such as America/New_York")
      .optional()
      .describe(
        "A zone such as America/New_York. Late days are counted by its local time, including changes to and from daylight saving time.",
      ),
    percentPerDay: z
      .number()
      .min(0)
      .max(100)
      .describe(
        "The percentage of the maximum score that is deducted for each day late, or part of a day.",
      ),
    graceMinutes: z.number().min(0).default(0).describe("Added to the due time."),
  })
  .superRefine(({ due, zone }, context) => {
    const message = mistakeIn(asIso(due), zone);
    if (message) context.addIssue({ code: "custom", path: ["due"], message });
  });

function mistakeIn(due: string | undefined, zone: string | undefined): string | undefined {
  if (due === undefined) return undefined;
  const offset = zoneOf(due);
  if (zone === undefined)
    return offset
      ? undefined
      : `must be a time with its zone, such as ${example}, or else add a line such as \`zone: America/New_York\``;
  if (offset === undefined || offset === "Z" || !IANAZone.isValidZone(zone)) return undefined;
  const there = DateTime.fromMillis(instantOf(due) as number, { zone }).toFormat("ZZ");
  return there === offset
    ? undefined
    : `has the offset ${offset}, but ${zone} is at ${there} on that day; leave the offset out`;
}
