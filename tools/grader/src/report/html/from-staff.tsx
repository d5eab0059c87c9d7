import { groupBy, printable } from "@goldleaf/base";
import type { CodeComment, CommentPlace, Result } from "#model";
import { describeAdjustment } from "../wording/describe-adjustment.ts";
import { describePlace, inOrder, rubricLimitNote, signed } from "../wording/describe-marking.ts";
import { formatGroupScore } from "../wording/scores.ts";
import { safe } from "./page.tsx";
import { Prose } from "./text.tsx";

/** What people have given and written: adjustments, items of the rubric, and comments beside the code. */
export function FromStaff({ result }: { result: Result }) {
  const { adjustments = [], comment } = result;
  const marked = result.groups.filter(({ rubric }) => rubric?.items.length);
  const byPlace = groupBy(inOrder(result.comments), ({ place }) =>
    place ? describePlace(place) : "",
  );
  if (adjustments.length + marked.length + byPlace.size === 0 && !comment) return null;
  return (
    <section class="card" id="remarks">
      <h2>From the course staff</h2>
      {adjustments.map((adjustment) => (
        <p key={adjustment.kind}>{describeAdjustment(adjustment, result)}</p>
      ))}
      <Prose text={comment} />
      {marked.map((group) => (
        <div key={group.name} class="rubric">
          <h3>
            {safe(group.name)}: {formatGroupScore(group)}
          </h3>
          <ul>
            {group.rubric?.items.map(({ text, points }, index) => (
              <li key={index}>
                <b class={`points ${points < 0 ? "bad" : "good"}`}>{signed(points)}</b>{" "}
                <Prose text={text} />
              </li>
            ))}
          </ul>
          {rubricLimitNote(group) && <small>{rubricLimitNote(group)}</small>}
        </div>
      ))}
      {[...byPlace].map(([name, comments]) => (
        <Comments key={name} comments={comments} place={comments[0]?.place} />
      ))}
    </section>
  );
}

function Comments({ comments, place }: { comments: CodeComment[]; place?: CommentPlace }) {
  const texts = comments.map(({ text }, index) => <Prose key={index} text={text} kind="hint" />);
  if (place === undefined) return <>{texts}</>;
  const { firstLine, lines } = place.excerpt;
  // The indent that all the lines share would only push the code off a phone's screen.
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.search(/\S/)));
  return (
    <figure class="commented">
      <figcaption>{safe(describePlace(place))}</figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: A box that scrolls must take the focus. */}
      <pre tabIndex={0}>
        {lines.map((line, index) => {
          const Line = firstLine + index === place.line ? "mark" : "span";
          return (
            <Line
              key={index}
              data-line={firstLine + index}
            >{`${printable(line.slice(indent))}\n`}</Line>
          );
        })}
      </pre>
      <div>{texts}</div>
    </figure>
  );
}
