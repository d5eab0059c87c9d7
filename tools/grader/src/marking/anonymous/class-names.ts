// What is known of the names in a class, from the download, the gradebook and the students' own files.

import { groupBy } from "@goldleaf/base";
import type { Roster } from "#lms";
import { type ClassStore, type StoredClass, type StoredResult, sectionsOf } from "#results";
import { signedPartsOf } from "./signed-lines.ts";
import { isCapitalized, plainWords, wordsIn } from "./words.ts";

export interface Names {
  /** Everybody's full names, logins and ids, each as its words joined together. */
  whole: Set<string>;
  /** The single words of one submission's authors. */
  parts: Set<string>;
  /** The single words of everybody's names. A classmate's is hidden only where it has a capital letter. */
  ofClassmates: Set<string>;
  /** Those authors' logins, in which a name may hide, as "lovelace" does in "alovelace". */
  logins: string[];
  /** Words that the class's code uses anyway, such as `max`. Hiding one in code would give the name away. */
  ordinary: Set<string>;
}

/** Names that are also words of the languages, however few programs use them. */
const ofLanguages =
  "long short max min int char main list set map sum len val var let new do in is or as go pub use abs".split(
    " ",
  );

const sampled = 40;
const notNames =
  /^(submission|late|file|and|the|team|group|student|final|hw|lab|of|on|by|at|edu|com|org)$/;

export class ClassNames {
  readonly #roster: Roster | undefined;
  readonly #store: ClassStore;
  readonly #ofClass: Names;
  /** Words that many submissions have in their names, such as the assignment's. */
  readonly #shared: Set<string>;

  constructor(
    { results, starter, scheme }: StoredClass,
    roster: Roster | undefined,
    store: ClassStore,
  ) {
    [this.#roster, this.#store] = [roster, store];
    const listed = roster?.everyone.flatMap(({ name, handles }) => [name, ...handles]) ?? [];
    const identities = [...results.flatMap((result) => this.#identitiesOf(result)), ...listed];
    const whole = new Set(identities.flatMap(spellingsOf));
    const inNames = results.flatMap(({ submission }) => [...new Set(plainWords(submission))]);
    this.#shared = new Set([
      ...timesAtLeast(inNames, Math.max(3, results.length / 2)),
      ...plainWords(scheme.name),
    ]);

    const lowerCaseIn = (texts: string[]) =>
      new Set(texts.flatMap(wordsIn).flatMap(({ text, plain }) => (text === plain ? plain : [])));
    const used = results.slice(0, sampled).flatMap((result) => {
      const own = this.#identitiesOf(result).join().toLowerCase();
      return [...lowerCaseIn(this.#textsOf(result))].filter((word) => !own.includes(word));
    });
    const given = [...(starter?.values() ?? [])].map((bytes) => `${bytes}`);
    const ordinary = new Set([...ofLanguages, ...timesAtLeast(used, 2), ...lowerCaseIn(given)]);
    const ofClassmates = new Set(
      identities
        .flatMap((text) => plainWords(text.replace(/@.*/, "")))
        .filter(
          (word) =>
            word.length > 2 &&
            !notNames.test(word) &&
            !this.#shared.has(word) &&
            !ordinary.has(word),
        ),
    );
    this.#ofClass = { whole, ofClassmates, parts: new Set(), logins: [], ordinary };
  }

  /** Without a result, these are the names to hide in a text about the whole class. */
  of(result?: StoredResult): Names {
    if (result === undefined) return this.#ofClass;
    const identities = this.#identitiesOf(result).map((text) => text.replace(/@.*/, ""));
    const signed = this.#textsOf(result)
      .flatMap(signedPartsOf)
      .flatMap(({ text }) => wordsIn(text).filter(isCapitalized).slice(0, 6))
      .map(({ plain }) => plain)
      .filter((word) => !this.#ofClass.ordinary.has(word));
    const parts = [...identities.flatMap(plainWords), ...signed].filter(
      (word) => !notNames.test(word) && !this.#shared.has(word) && !/^(\d{1,3}|[a-z])$/.test(word),
    );
    return {
      ...this.#ofClass,
      parts: new Set(parts),
      logins: parts.filter((word) => /^[a-z]{5}/.test(word)),
    };
  }

  #identitiesOf({ submission, people = [] }: StoredResult): string[] {
    const listed = this.#roster?.authorsOf.get(submission) ?? [];
    return [
      submission,
      ...people.flatMap(({ name, id, email }) => [name ?? [], id ?? [], email ?? []].flat()),
      ...listed.flatMap(({ name, handles }) => [name, ...handles]),
    ];
  }

  #textsOf({ files = [] }: StoredResult): string[] {
    return files.slice(0, 200).flatMap(({ path, id }) => {
      const sections = sectionsOf(path, this.#store.readBytes(id));
      return Array.isArray(sections) ? sections.map(({ lines }) => lines.join("\n")) : [];
    });
  }
}

/** A name may have its surname first or last, and lack its middle names. A small number is nobody's id. */
function spellingsOf(identity: string): string[] {
  const words = plainWords(identity.replace(/@.*/, ""));
  const [first = "", last = ""] = [words[0], words.at(-1)];
  const turned =
    words.length > 1
      ? [
          [...words.slice(1), first],
          [last, ...words.slice(0, -1)],
          [first, last],
          [last, first],
        ]
      : [];
  return [words, ...turned]
    .map((some) => some.join(""))
    .filter((joined) => !/^(\d{0,4}|[a-z])$/.test(joined));
}

const timesAtLeast = (words: string[], least: number): string[] =>
  [...groupBy(words, (word) => word)].flatMap(([word, all]) => (all.length >= least ? word : []));
