// All that the server says about students goes through a veil, which either hides their names or does
// nothing.

import type { Result } from "#model";
import { distinctNames } from "#report";
import type { ClassStore, StoredResult } from "#results";
import type { Snapshot } from "../snapshot.ts";
import { ClassNames } from "./class-names.ts";
import { hiddenIn, hideNames } from "./hide-names.ts";

export interface Veil {
  isAnonymous: boolean;
  nameOf(id: string, result: StoredResult): string;
  /** For what one student wrote, or what is said of them. Without a student, it is for the whole class. */
  over(result?: StoredResult): StudentVeil;
}

export interface StudentVeil {
  text(text: string): string;
  value<T>(value: T): T;
  /** The result as a page may show it, under the name `alias`. */
  result<T extends Result>(result: T, alias: string): T;
}

const unveiled: StudentVeil = {
  text: (text) => text,
  value: (value) => value,
  result: (result) => result,
};

export const aliasOf = (id: string): string => `Student ${id.slice(0, 6)}`;

export function noVeil({ stored }: Snapshot): Veil {
  const nameOf = distinctNames(stored.results);
  return { isAnonymous: false, nameOf: (_, result) => nameOf(result), over: () => unveiled };
}

export function anonymousVeil({ stored, roster }: Snapshot, store: ClassStore): Veil {
  const names = new ClassNames(stored, roster, store);
  const known = new Map<string | undefined, StudentVeil>();
  function veilOver(result: StoredResult | undefined): StudentVeil {
    const own = names.of(result);
    // Two files must not get one name.
    const paths = new Map<string, string>();
    for (const { path } of result?.files ?? []) {
      const hidden = hideNames(path, own);
      paths.set(
        path,
        [...paths.values()].includes(hidden) ? `${hidden} (${paths.size + 1})` : hidden,
      );
    }
    const text = (given: string) => paths.get(given) ?? hideNames(given, own);
    return {
      text,
      value: (value) => hiddenIn(value, text),
      result: (given, alias) => ({ ...hiddenIn(given, text), submission: alias, people: [] }),
    };
  }
  return {
    isAnonymous: true,
    nameOf: aliasOf,
    over(result) {
      const veil = known.get(result?.submission) ?? veilOver(result);
      known.set(result?.submission, veil);
      return veil;
    },
  };
}
