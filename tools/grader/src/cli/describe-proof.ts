// Describes the results of the checks that the import ran on itself.
import { count } from "@goldleaf/base";
import type { Result } from "#model";
import { formatScore, messageOf } from "#report";
import {
  agrees,
  type GradedVersion,
  type ImportedCourse,
  passesAll,
  type Ruling,
} from "#workflows";

export interface Findings {
  lines: string[];
  /** The assignment cannot be trusted as it is. */
  isFaulty: boolean;
}

const fine = (...lines: string[]): Findings => ({ lines, isFaulty: false });
const faulty = (...lines: string[]): Findings => ({ lines, isFaulty: lines.length > 0 });

const scoreOf = ({ score, hasPassed }: Ruling) =>
  score === undefined ? (hasPassed ? "a pass" : "a failure") : count(score, "point");
const ourScore = (result: Result) => (result.score === null ? "no score" : formatScore(result));

export function describeProof(imported: ImportedCourse): Findings {
  const { proof, solution, unfailable } = imported;
  const { asKept, sabotaged, cannotFail } = proof;
  const losesAsKept = asKept && solution && passesAll(solution) && !passesAll({ result: asKept });
  const all = [
    describeReferee(imported),
    faulty(...cannotFail, ...unfailable),
    faulty(
      ...(losesAsKept
        ? [
            `The solution's folder, as you keep it, gets ${ourScore(asKept)} as a submission${asKept.stopped ? `: ${messageOf(asKept.stopped)}` : ""}. Students' folders will look like that, so name its other files in \`submission.ignore\`, or write a \`submission.build\`.`,
          ]
        : []),
    ),
    faulty(
      ...(sabotaged && passesAll({ result: sabotaged })
        ? [
            "A student earns full marks with a Makefile or a script of their own that always succeeds. Put each of those files in provided/.",
          ]
        : []),
    ),
    describeTried(imported),
  ];
  return {
    lines: all.flatMap(({ lines }) => lines),
    isFaulty: all.some(({ isFaulty }) => isFaulty),
  };
}

/** Why the import could not be checked against the course's own grader. */
function whyUnchecked({
  proof: { own, rulings },
  solution,
  starter,
}: ImportedCourse): string | undefined {
  if (own === undefined)
    return "The import is unchecked: Goldleaf found no grading script, so it could not compare its scores with yours.";
  const unchecked = (why: string) =>
    `The import is unchecked. The course's own grader is ${own.name}, but ${why}.`;
  const first = solution ?? starter;
  const ruling = first && rulings?.get(first.version);
  if (first?.result === undefined || rulings === undefined)
    return unchecked("there is nothing yet to grade with both");
  if (ruling === undefined)
    return unchecked("it runs only under bubblewrap, and `grade doctor` says how to get that");
  const hasWorked = solution && agrees(ruling, first.result) && (ruling.hasPassed || ruling.score);
  if (ruling.obstacle && !hasWorked) return unchecked(ruling.obstacle);
  return own.scoreIn && ruling.score === undefined
    ? unchecked(`it gave no score here. Its last line is: ${ruling.lastLine || "(nothing)"}`)
    : undefined;
}

function describeReferee(imported: ImportedCourse): Findings {
  const { proof, solution, starter } = imported;
  const why = whyUnchecked(imported);
  if (why) return fine(why);
  const rowOf = (role: string, graded: GradedVersion | undefined) => {
    const ruling = graded && proof.rulings?.get(graded.version);
    return ruling && graded.result ? [{ role, ruling, result: graded.result }] : [];
  };
  const rows = [...rowOf("solution", solution), ...rowOf("starter", starter)];
  const given = rows.map(({ role, ruling }) => `the ${role} ${scoreOf(ruling)}`).join(" and ");
  const differing = rows.filter(({ ruling, result }) => !agrees(ruling, result));
  const told = `The course's own grader, ${proof.own?.name}, gives ${given}.`;
  return differing.length === 0
    ? fine(`${told} Goldleaf agrees.`)
    : faulty(
        `${told} Goldleaf disagrees, so fix the assignment before you grade with it.`,
        ...differing.map(
          ({ role, ruling, result }) =>
            `Goldleaf gives the ${role} ${ourScore(result)}. The other grader's last line is: ${ruling.lastLine || "(nothing)"}`,
        ),
      );
}

function describeTried(imported: ImportedCourse): Findings {
  const { tried } = imported.proof;
  if (tried === undefined) return fine();
  if (whyUnchecked(imported))
    return fine(
      "Only Goldleaf could grade the earlier submissions, so compare these with the scores that they got:",
      ...tried.map(({ result }) => `  ${result.submission}: ${ourScore(result)}`),
    );
  const differing = tried.flatMap(({ result, ruling }) =>
    ruling && !agrees(ruling, result)
      ? `  ${result.submission}: ${scoreOf(ruling)} from the course's grader, and ${ourScore(result)} from Goldleaf`
      : [],
  );
  const all = count(tried.length, "earlier submission");
  return differing.length === 0
    ? fine(`Both graders agree on ${all}.`)
    : faulty(`The graders disagree on ${differing.length} of ${all}:`, ...differing);
}
