// Chooses the questions for staff. For each student, it picks the failing input that is most like the
// given cases.

import { distanceOf, distances, isNoNewer, type News } from "@goldleaf/inputs";
import type { Program } from "#build";
import type { Candidate, Explorer } from "#checks";
import { isRuledOut, keyOfFailure, type VariedCase } from "#model";

/** A student who passes every given case, and whose failure is not yet in any note or question. */
export interface Uncovered {
  program: Program;
  failed: Set<VariedCase>;
}

/** The answers that staff have given so far, and the questions that are still open. */
export interface Known {
  accepted: News[];
  refused: { key: string; news?: News[] }[];
  open: News[][];
}

/** While a question's input is shrunk, each smaller input is tried on this many of its students. */
const sampled = 3;
/** The search stops after this many inputs on which the solution's own answer proved unreliable. */
const maxUnsound = 24;

/** Chooses up to `room` new questions. */
export async function chooseQuestions(
  explorer: Explorer,
  students: Uncovered[],
  { accepted, refused, open }: Known,
  room: number,
): Promise<Candidate[]> {
  const isRefused = ({ varied, news }: Candidate) =>
    refused.some((no) => no.key === keyOfFailure(varied) || isRuledOut(news, no.news));
  // Once staff have accepted a feature of an input as legal, it no longer counts as new.
  const stillNew = (news: News[]) => news.filter((item) => !isNoNewer([item], accepted));
  const chosen: Candidate[] = [];
  /** If staff refuse the earlier question, that also settles this one, so this one is not asked yet. */
  const mustWait = ({ news }: Candidate) =>
    [...open, ...chosen.map((earlier) => earlier.news)]
      .map(stillNew)
      .some(
        (asked) =>
          asked.some(({ distance }) => distance >= distances.pastLimit) && isNoNewer(asked, news),
      );

  const left = new Set(students);
  let rest = (await explorer.candidates()).filter((candidate) => !isRefused(candidate));
  for (let unsound = 0; chosen.length < room && unsound < maxUnsound; ) {
    const [best] = rest
      .filter((candidate) => !mustWait(candidate))
      .map((candidate) => ({
        candidate,
        step: Math.floor(distanceOf(stillNew(candidate.news))),
        failing: [...left].filter(({ failed }) => failed.has(candidate.varied)),
      }))
      .filter(({ failing }) => failing.length > 0)
      .sort((a, b) => a.step - b.step || b.failing.length - a.failing.length);
    if (best === undefined) break;
    rest = rest.filter((candidate) => candidate !== best.candidate);
    if (!(await explorer.isSound(best.candidate.varied))) {
      unsound++;
      continue;
    }
    const small = await smallestFor(best.failing, best.candidate, explorer);
    chosen.push(
      isRefused(small) ? best.candidate : { ...small, isInCheck: best.candidate.isInCheck },
    );
    for (const student of best.failing) left.delete(student);
  }
  return chosen;
}

/** The smallest input that all these students still fail. */
async function smallestFor(students: Uncovered[], candidate: Candidate, explorer: Explorer) {
  async function firstToPass(some: Uncovered[], varied: VariedCase) {
    for (const student of some) {
      const failed = await explorer.failedBy(student.program, [varied]);
      // Only the sampled students' sandboxes stay open.
      if (!sample.includes(student)) await student.program.close();
      if (failed.length === 0) return student;
    }
    return undefined;
  }
  // A student who passes the smaller input has a different bug, and is added to the sample for a second
  // try.
  const sample = students.slice(0, sampled);
  try {
    for (let tries = 0; tries < 2; tries++) {
      const small = await explorer.smallest(
        candidate,
        async (smaller) => !(await firstToPass(sample, smaller)),
      );
      if (small === candidate || !(await explorer.isSound(small.varied))) break;
      const lost = await firstToPass(
        students.filter((student) => !sample.includes(student)),
        small.varied,
      );
      if (lost === undefined) return small;
      sample.unshift(lost);
    }
    return candidate;
  } finally {
    await Promise.all(sample.map(({ program }) => program.close()));
  }
}
