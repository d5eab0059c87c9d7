// Chooses the questions. Each student is covered by the nearest input that they fail.

import { distanceOf, distances, isNoNewer, type News } from "@goldleaf/inputs";
import type { Program } from "#build";
import type { Candidate, Explorer } from "#checks";
import { isRuledOut, keyOfFailure, type VariedCase } from "#model";

/** A student who passes every case, and whom no note or question covers yet. */
export interface Uncovered {
  program: Program;
  failed: Set<VariedCase>;
}

/** What staff have said so far, and the questions that are open already. */
export interface Known {
  accepted: News[];
  refused: { key: string; news?: News[] }[];
  open: News[][];
}

/** A question is shrunk while this many of its students still fail it. */
const sampled = 3;
/** The solution may turn out to be unsound on this many inputs before the search ends. */
const maxUnsound = 24;

/** Up to `room` new questions. */
export async function chooseQuestions(
  explorer: Explorer,
  students: Uncovered[],
  { accepted, refused, open }: Known,
  room: number,
): Promise<Candidate[]> {
  const isRefused = ({ varied, news }: Candidate) =>
    refused.some((no) => no.key === keyOfFailure(varied) || isRuledOut(news, no.news));
  // What staff have called legal once is no longer news.
  const stillNew = (news: News[]) => news.filter((item) => !isNoNewer([item], accepted));
  const chosen: Candidate[] = [];
  /** A no to the earlier question would settle this one too, so it waits for that answer. */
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
      // Only the few of the sample keep a sandbox open.
      if (!sample.includes(student)) await student.program.close();
      if (failed.length === 0) return student;
    }
    return undefined;
  }
  // Whoever turns out to pass the smaller input has another bug, and takes part in a second try.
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
