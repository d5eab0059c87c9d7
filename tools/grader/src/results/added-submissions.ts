// A regrade usually gets the first download again. Submissions that came later, by --add, are therefore
// read from the stored files.

import { compareNames, fileEntry, instantOf } from "@goldleaf/base";
import { submissionDigest } from "#intake";
import type { Origin, Submission } from "#model";
import type { ClassStore } from "./class-store.ts";
import { type Identified, sameStudentIn } from "./same-student.ts";
import type { StoredResult } from "./stored-class.ts";

/** The `downloaded` submissions, with each added one that is still its student's latest. */
export async function withAddedSubmissions(
  downloaded: Submission[],
  earlier: StoredResult[],
  store: ClassStore,
  warn: (message: string) => void,
): Promise<Submission[]> {
  const identified = downloaded.map((given) => ({ ...given, submission: given.name, given }));
  const inDownload = sameStudentIn(identified);
  let all = downloaded;
  for (const added of earlier.filter((result) => cameByAdd(result) && result.files)) {
    const rivals = inDownload(added);
    const areEarlier = await Promise.all(rivals.map(({ given }) => isEarlier(given, added)));
    if (areEarlier.includes(false)) continue;
    const partners = rivals.flatMap(({ given }) => withoutPeopleOf(added, given));
    const others = all.filter((given) => !rivals.some((rival) => rival.given === given));
    all = [...others, ...partners, fromStore(added, store)];
    warn(`${added.submission} came by --add, and is graded again from its stored files`);
  }
  return all === downloaded ? all : all.toSorted((a, b) => compareNames(a.name, b.name));
}

/**
 * Whether the downloaded submission is older than the added one. If their times do not settle that, it
 * counts as older only if it cannot be read, or if the added one may have replaced those very files.
 */
async function isEarlier(given: Submission, added: StoredResult): Promise<boolean> {
  const handIn = await given.load([]).then(submissionDigest, () => undefined);
  if (handIn === added.handIn) return false;
  const [givenAt, addedAt] = [instantOf(given.submittedAt), instantOf(added.submittedAt)];
  if (givenAt !== undefined && addedAt !== undefined && givenAt !== addedAt)
    return givenAt < addedAt;
  return handIn === undefined || (added.replaced?.includes(handIn) ?? true);
}

/** A partner who has submitted nothing later keeps the earlier submission. */
function withoutPeopleOf(added: Identified, given: Submission): Submission[] {
  const isAdded = sameStudentIn([added]);
  const people = given.people?.filter(
    (person) => isAdded({ ...given, submission: "", people: [person] }).length === 0,
  );
  return people?.length && given.name !== added.submission ? [{ ...given, people }] : [];
}

function fromStore(added: StoredResult, store: ClassStore): Submission {
  const { source, people, late, submittedAt, isCommitTime, otherTimes } = added;
  const { extendedTo, isDraft, nextCommitAt, feedbackPath } = added;
  const origin: Origin = {
    ...{ source, people, late, submittedAt, isCommitTime, otherTimes },
    ...{ extendedTo, isDraft, nextCommitAt, feedbackPath },
  };
  const files = added.givenFiles ?? added.files ?? [];
  return {
    ...origin,
    name: added.submission,
    async load(notes) {
      notes.push({ text: "This submission was added after the rest of the class" });
      return new Map(
        files.map(({ path, id, executable }) => [path, fileEntry(store.readBytes(id), executable)]),
      );
    },
  };
}

/** An earlier release marked an added submission only by this note, and only if it replaced another. */
export const cameByAdd = ({ isAdded, notes }: StoredResult): boolean =>
  isAdded ?? notes.some(({ text }) => text.endsWith("counts in place of an earlier one"));

export const submissionDigestsOf = (results: StoredResult[]): string[] => [
  ...new Set(results.flatMap(({ handIn, replaced = [] }) => [...replaced, handIn ?? []].flat())),
];

/** The results of a regrade, each with what is known of its student's earlier submissions. */
export function withEarlierKnown(results: StoredResult[], earlier: StoredResult[]): StoredResult[] {
  const before = sameStudentIn(earlier);
  return results.map((result) => {
    const same = before(result).find(({ handIn }) => handIn === result.handIn);
    return same && cameByAdd(same)
      ? { ...result, isAdded: true, replaced: same.replaced, replacedAt: same.replacedAt }
      : {
          ...result,
          replaced: submissionDigestsOf(before(result)).filter(
            (handIn) => handIn !== result.handIn,
          ),
        };
  });
}
