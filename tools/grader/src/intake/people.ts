// Who made a submission. A submission's name may change from one download to the next, and these do not.
import type { Origin, Person } from "#model";

/** Plain ASCII that no spreadsheet takes for a number, a date or a formula. */
const keyOf = (kind: string, text: string) =>
  `${kind}:${text.replace(/[^\w.@-]/gu, (char) => `%${Buffer.from(char).toString("hex")}`)}`;

/** An address comes before a school's id, which is often blank or a placeholder. */
export function personKey({ source }: Origin, { id, email }: Person): string | undefined {
  const handle = email?.toLowerCase() ?? id;
  return handle === undefined ? undefined : keyOf(source ?? "id", handle);
}

/** A key for each of its people, or else one for its name. */
export function studentKeys(origin: Origin, name: string): string[] {
  const keys = (origin.people ?? []).flatMap((person) => personKey(origin, person) ?? []);
  return keys.length > 0 ? keys : [keyOf("name", name.normalize())];
}
