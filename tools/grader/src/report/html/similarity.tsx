import { count, groupBy, printable } from "@goldleaf/base";
import { Fragment } from "preact";
import { languages } from "#languages";
import type { Excerpt, Result, Similarity, SimilarPair, SkipReason } from "#model";
import { distinctNames } from "../wording/names.ts";
import { page, safe } from "./page.tsx";
import style from "./similarity.css";

type NameOf = (submission: string) => string;
interface Props {
  similarity: Similarity;
  nameOf: NameOf;
}

const pairsOpen = 3;
const skippedShown = 300;

export function renderSimilarity(similarity: Similarity, title: string, results: Result[]): string {
  const distinct = distinctNames(results);
  const names = new Map(results.map((result) => [result.submission, distinct(result)]));
  const nameOf = (submission: string) => names.get(submission) ?? submission;
  return page(
    `Similar code: ${title}`,
    <>
      <style dangerouslySetInnerHTML={{ __html: style }} />
      <h1>Similar code: {safe(title)}</h1>
      <p>
        For staff only. This page changes no score, and cannot say why two programs are alike. A
        lecture, a textbook, a tutor or a short task can all lead to the same code, so read it
        before you conclude anything.
      </p>
      <Identical results={results} nameOf={nameOf} />
      <Spread similarity={similarity} />
      <Pairs similarity={similarity} nameOf={nameOf} />
      <NotCompared
        similarity={similarity}
        nameOf={nameOf}
        unread={results.filter(({ handIn }) => !handIn).map(({ submission }) => submission)}
      />
    </>,
  );
}

export function identicalSets(results: Result[]): Result[][] {
  const withFiles = results.filter(
    ({ handIn, stopped }) => handIn && stopped?.cause.kind !== "empty-submission",
  );
  return [...groupBy(withFiles, ({ handIn }) => handIn).values()].filter((same) => same.length > 1);
}

/** Each submission has a box, so that the names of two teams do not run together. */
const Authors = ({ names }: { names: string[] }) => (
  <>
    {names.map((name, at) => (
      <Fragment key={at}>
        {at > 0 && (names.length === 2 ? " and " : " ")}
        <bdi class="authors">{safe(name)}</bdi>
      </Fragment>
    ))}
  </>
);

/** These are listed even if their code is too short, or too common, to be compared. */
function Identical({ results, nameOf }: { results: Result[]; nameOf: NameOf }) {
  const sets = identicalSets(results);
  if (sets.length === 0) return null;
  return (
    <section class="card" id="identical">
      <h2>Identical submissions</h2>
      <p class="muted">
        Every file is the same, byte for byte. Partners, or an untouched starter, can be why.
      </p>
      <ul>
        {sets.map((same, index) => (
          <li key={index}>
            <Authors names={same.map(({ submission }) => nameOf(submission))} />
          </li>
        ))}
      </ul>
    </section>
  );
}

const percent = (share: number): string => `${Math.floor(100 * share + 1e-9)}%`;

const typicalOf = (closest: number[]): number => closest[(closest.length - 1) >> 1] ?? 0;

function Spread({ similarity: { closest, commonFrom } }: Pick<Props, "similarity">) {
  const tenths = groupBy(closest, (share) => Math.min(9, Math.floor(10 * share + 1e-9)));
  const sizes = Array.from({ length: 10 }, (_, tenth) => tenths.get(tenth)?.length ?? 0);
  return (
    <section class="card">
      <h2>The class</h2>
      <p>
        {count(closest.length, "submission")} compared. The typical one is{" "}
        <strong>{percent(typicalOf(closest))}</strong> like its closest match.
      </p>
      {typicalOf(closest) >= 0.5 && (
        <p class="warn">Close matches are usual in this class, so a high figure says little.</p>
      )}
      {closest.length < 10 && (
        <p class="warn">With so few submissions, it is hard to tell what is usual for this task.</p>
      )}
      <figure>
        <figcaption>
          Submissions, by how like their closest match they are, in steps of 10%
        </figcaption>
        <ol class="histogram">
          {sizes.map((size, tenth) => (
            <li key={tenth}>
              {size}
              <span class="column" style={{ height: `${(4 * size) / Math.max(1, ...sizes)}rem` }} />
              <small>{10 * tenth}%</small>
            </li>
          ))}
        </ol>
      </figure>
      <p class="muted">
        Names, comments, layout and the order of functions are ignored. Starter and provided code
        counts for nothing, and so does code that {commonFrom} or more students or teams have.
      </p>
    </section>
  );
}

function Pairs({ similarity: { pairs, closest, listedFrom, unlisted }, nameOf }: Props) {
  return (
    <section class="card">
      <h2>Closest pairs</h2>
      <p class="muted">
        {pairs.length === 0 ? "No pair is" : "These are"} {percent(listedFrom)} alike or more.
        Partners are never a pair.
      </p>
      {pairs.map((pair, index) => (
        <Pair key={index} pair={pair} closest={closest} nameOf={nameOf} open={index < pairsOpen} />
      ))}
      {unlisted > 0 && <p class="muted">And {count(unlisted, "more pair")}, not listed.</p>}
    </section>
  );
}

function Pair(props: { pair: SimilarPair; closest: number[]; nameOf: NameOf; open: boolean }) {
  const { submissions, similarity, nextClosest, parts, partsLeftOut } = props.pair;
  const [a, b] = submissions.map((name) => safe(props.nameOf(name))) as [string, string];
  const asClose = props.closest.filter((share) => share >= similarity).length - 2;
  const others = count(props.closest.length - 2, "other submission");
  return (
    <details class="pair" open={props.open}>
      <summary>
        <strong class="points">{percent(similarity)}</strong>
        <span>
          <Authors names={submissions.map(props.nameOf)} />
          <small>
            Typical is {percent(typicalOf(props.closest))}. Of {others}, {asClose || "none"}{" "}
            {asClose > 1 ? "have" : "has"} a match this close.
          </small>
        </span>
      </summary>
      <p>
        Apart from each other, the closest match is {percent(nextClosest[0])} for{" "}
        <bdi class="authors">{a}</bdi> and {percent(nextClosest[1])} for{" "}
        <bdi class="authors">{b}</bdi>.{" "}
        {parts.length > 0
          ? "Marked lines match."
          : "Code is shown only for pairs higher in the list."}
      </p>
      {parts.map(([left, right], index) => (
        <div key={index} class="part">
          <Code name={a} excerpt={left} />
          <Code name={b} excerpt={right} />
        </div>
      ))}
      {partsLeftOut > 0 && <p class="muted">And {count(partsLeftOut, "shorter part")}.</p>}
    </details>
  );
}

function Code({ name, excerpt }: { name: string; excerpt: Excerpt }) {
  const { path, firstLine, lastLine, lines } = excerpt;
  const leftOut = lastLine - firstLine + 1 - lines.length;
  return (
    <figure>
      <figcaption>
        {name}: {safe(path)},{" "}
        {firstLine === lastLine ? `line ${firstLine}` : `lines ${firstLine}–${lastLine}`}
      </figcaption>
      <pre>
        {lines.map(({ text, matches }, index) => {
          const Line = matches ? "mark" : "span";
          return <Line key={index} data-line={firstLine + index}>{`${printable(text)}\n`}</Line>;
        })}
      </pre>
      {leftOut > 0 && <small>And {count(leftOut, "more line")}.</small>}
    </figure>
  );
}

const reasons: Record<SkipReason, string> = {
  library: "other people's code",
  large: "over 128 KiB",
  binary: "not text",
  minified: "minified",
  "over-total": "past the 512 KiB that is read of one submission",
  unparsed: "could not be parsed",
};

const comparedLanguages = languages
  .flatMap(({ loadParser, title }) => (loadParser ? title : []))
  .join(", ")
  .replace(/, (?!.*,)/, " or ");

function NotCompared({
  similarity: { tooShort, allCommon, skipped },
  nameOf,
  unread,
}: Props & { unread: string[] }) {
  if (unread.length + tooShort.length + allCommon.length + skipped.length === 0) return null;
  const names = (submissions: string[]) => <Authors names={submissions.map(nameOf)} />;
  return (
    <section class="card">
      <h2>Not compared</h2>
      {unread.length > 0 && (
        <p>
          <strong>Could not be read:</strong> {names(unread)}
        </p>
      )}
      {tooShort.length > 0 && (
        <p>
          <strong>Too little {comparedLanguages} beyond what was given:</strong> {names(tooShort)}
        </p>
      )}
      {allCommon.length > 0 && (
        <p>
          <strong>Only code that is common in the class:</strong> {names(allCommon)}
        </p>
      )}
      {skipped.length > 0 && (
        <details>
          <summary>Skipped files and folders ({skipped.length})</summary>
          <ul>
            {skipped.slice(0, skippedShown).map(({ submission, path, reason }, index) => (
              <li key={index}>
                {safe(nameOf(submission))}: <code>{safe(path)}</code>, {reasons[reason]}
              </li>
            ))}
          </ul>
          {skipped.length > skippedShown && <p>And {skipped.length - skippedShown} more.</p>}
        </details>
      )}
    </section>
  );
}
