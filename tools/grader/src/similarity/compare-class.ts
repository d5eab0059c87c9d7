import { deflateRawSync, inflateRawSync } from "node:zlib";
import { compareNames, digest, filesOf, MiB, type Tree } from "@goldleaf/base";
import { isGeneratedFolder } from "#languages";
import type { Similarity, SimilarPair, SkippedFile } from "#model";
import { findCommon } from "./common-code.ts";
import { fingerprintsOf } from "./fingerprints.ts";
import { matchingParts } from "./matching-parts.ts";
import { ownFingerprints } from "./own-fingerprints.ts";
import { parserFor } from "./parsers.ts";
import { listedFrom, rankPairs } from "./rank-pairs.ts";
import type { Entrant } from "./score-pairs.ts";
import { chooseSources, readSource, type SourceCode } from "./sources.ts";
import { numberTeams } from "./teams.ts";

interface Added extends Entrant {
  submission: string;
  /** Its sources as compressed JSON. Only the few that are shown are read again. */
  packed: Buffer;
  skipped: SkippedFile[];
}

/** With fewer fingerprints than this, which is a line or two, there is nothing to compare. */
const fewestFingerprints = 5;
/** A larger given file is not parsed. It is far past the size at which a student's is skipped. */
const maxGivenBytes = MiB;
/** The code of this many pairs is always shown. */
const pairsAlwaysShown = 30;
/** Further pairs are shown up to this total, if each includes a submission that has not been shown yet. */
const maxPairsShown = 100;

/** Finds the submissions of a class whose code is alike. */
export class ClassComparison {
  readonly #givenFiles = new Set<string>();
  readonly #givenHashes = new Set<number>();
  readonly #added: Added[] = [];

  /** `given` holds the starter and the provided files. */
  constructor(given: Tree[]) {
    for (const [path, bytes] of given.flatMap((tree) => [...filesOf(tree)])) {
      if (!parserFor(path)) continue;
      this.#givenFiles.add(digest(bytes));
      if (bytes.length > maxGivenBytes || path.split("/").some(isGeneratedFolder)) continue;
      for (const { hash } of fingerprintsOf(readSource(path, bytes)) ?? [])
        this.#givenHashes.add(hash);
    }
  }

  /** Two submissions that have any of `people` in common are never a pair. */
  add(submission: string, people: string[], files: Tree): void {
    const isGiven = (bytes: Buffer) => this.#givenFiles.has(digest(bytes));
    const { sources, skipped } = chooseSources(filesOf(files), isGiven);
    const hashes = new Set<number>();
    for (const source of sources) {
      const fingerprints = fingerprintsOf(source);
      if (!fingerprints) skipped.set(source.path, "unparsed");
      for (const { hash } of ownFingerprints(fingerprints ?? [], this.#givenHashes))
        hashes.add(hash);
    }
    this.#added.push({
      submission,
      people,
      hashes: Uint32Array.from(hashes),
      packed: deflateRawSync(JSON.stringify(sources)),
      skipped: [...skipped]
        .sort(([a], [b]) => compareNames(a, b))
        .map(([path, reason]) => ({ submission, path, reason })),
    });
  }

  conclude(): Similarity {
    const all = this.#added.toSorted((a, b) => compareNames(a.submission, b.submission));
    const withCode = all.filter(hasEnough);
    const common = findCommon(
      withCode.map(({ hashes }) => hashes),
      numberTeams(withCode.map(({ people }) => people)),
    );
    const reduced = withCode.map((added) => ({
      ...added,
      hashes: added.hashes.filter((hash) => !common.hashes.has(hash)),
    }));
    const entrants = reduced.filter(hasEnough);
    const { pairs, closest, unlisted } = rankPairs(entrants);

    const shown = new Set<Added>();
    let pairsShown = 0;
    const described = pairs.map(({ indexes, ...figures }): SimilarPair => {
      const [a, b] = indexes.map((index) => entrants[index]) as [Added, Added];
      const submissions: [string, string] = [a.submission, b.submission];
      if (pairsShown >= (shown.has(a) && shown.has(b) ? pairsAlwaysShown : maxPairsShown))
        return { submissions, ...figures, parts: [], partsLeftOut: 0 };
      pairsShown++;
      shown.add(a).add(b);
      const [ours, theirs] = [new Set(a.hashes), new Set(b.hashes)];
      const counts = (hash: number) => ours.has(hash) && theirs.has(hash);
      return { submissions, ...figures, ...matchingParts(unpack(a), unpack(b), counts) };
    });
    return {
      pairs: described,
      listedFrom,
      unlisted,
      closest,
      commonFrom: common.from,
      tooShort: namesWithTooLittle(all),
      allCommon: namesWithTooLittle(reduced),
      skipped: all.flatMap(({ skipped }) => skipped),
    };
  }
}

const hasEnough = ({ hashes }: Added): boolean => hashes.length >= fewestFingerprints;

const namesWithTooLittle = (all: Added[]): string[] =>
  all.filter((added) => !hasEnough(added)).map(({ submission }) => submission);

const unpack = ({ packed }: Added): SourceCode[] => JSON.parse(inflateRawSync(packed).toString());
