// Makes keys for the people who made a submission. Its name may change between downloads, but these
// keys do not.
import type { Origin, Person } from "#model";

/** A key is plain ASCII, so that no spreadsheet reads it as a number, a date or a formula. */
const keyOf = (kind: string, text: string) =>
  `${kind}:${text.replace(/[^\w.@-]/gu, (char) => `%${Buffer.from(char).toString("hex")}`)}`;

/** An email address is preferred to a school's id, which is often blank or a placeholder. */
export function personKey({ source }: Origin, { id, email }: Person): string | undefined {
  const handle = email?.toLowerCase() ?? id;
  return handle === undefined ? undefined : keyOf(source ?? "id", handle);
}

/** Gives a key for each person who made the submission, or else one key for the submission's name. */
export function studentKeys(origin: Origin, name: string): string[] {
  const keys = (origin.people ?? []).flatMap((person) => personKey(origin, person) ?? []);
  return keys.length > 0 ? keys : [keyOf("name", name.normalize())];
}
