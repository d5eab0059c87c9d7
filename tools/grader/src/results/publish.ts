import { basename } from "node:path";
import {
  type FeedbackZip,
  type Filled,
  type FillOptions,
  feedbackZip,
  fillGradebook,
  type Gradebook,
  rosterOf,
} from "#lms";
import type { Report } from "#model";
import { classFiles, describeWrongSolution } from "#report";
import {
  acceptedFiles,
  openQuestions,
  standingAnswers,
  verdictOf,
  withAcceptedNotes,
  withVerdicts,
} from "./answers.ts";
import { assignMarking } from "./assign-marking.ts";
import { assignMarks } from "./assign-marks.ts";
import { changesOf } from "./changes.ts";
import { ClassStore } from "./class-store.ts";
import { digestOfMarks, finalResults } from "./final-grades.ts";
import { historyWith } from "./history.ts";
import { keptRoster, lastGradebookIn } from "./kept-roster.ts";
import { readMarking } from "./marking-file.ts";
import { readMarks, writeMarks } from "./marks-io.ts";
import { withMarksLock } from "./marks-lock.ts";
import { mixedChecksWarnings } from "./one-set-of-checks.ts";
import type { OutFolder } from "./out-folder.ts";
import { publishingWarnings } from "./publishing-warnings.ts";
import type { PublishOptions, StoredClass } from "./stored-class.ts";
import { withoutExcused } from "./without-excused.ts";

export interface PublishRequest extends FillOptions {
  book?: Gradebook;
  warn(message: string): void;
}

/** What was written, so that the command can report it. */
export interface Publication {
  report: Report;
  filled?: Filled;
  zip?: FeedbackZip;
  /** How many questions have been answered with yes. */
  accepted: number;
}

/** Reads marks.csv and marking.json. Throws if either is at fault. */
function readEntered(dir: string, graded: StoredClass) {
  const file = readMarks(dir, graded.scheme);
  const marking = readMarking(dir);
  const stored = withAcceptedNotes(graded, marking.answers);
  const { results } = stored;
  return {
    stored,
    file,
    rows: assignMarks(file, results),
    marking,
    entries: assignMarking(marking, results),
  };
}

/** Applies the marks, and writes the grades, the feedback and the uploads. Claim the folder first. */
export async function publish(
  graded: StoredClass,
  out: OutFolder,
  request: PublishRequest,
): Promise<Publication> {
  const { book, release = false, warn } = request;
  const store = new ClassStore(out.dir);
  const { stored, ...entered } = await withMarksLock(out.dir, () => {
    const read = readEntered(out.dir, graded);
    writeMarks(out.dir, read.rows.bytes);
    return read;
  });
  const answers = standingAnswers(stored.questions, entered.marking.answers);
  const wrongSolutions = withVerdicts(stored.questions, answers).flatMap(({ question, verdict }) =>
    verdict === "solution-wrong" ? describeWrongSolution(question) : [],
  );
  if (
    withVerdicts(stored.questions, answers).some(
      ({ question, verdict }) => verdict === "legal" && !question.news,
    )
  )
    warn(
      "this class was graded by an earlier release, so a yes gives its notes only after you grade it again",
    );
  const results = stored.results.map(finalResults(stored, entered, (id) => store.readBytes(id)));
  const filled = book && fillGradebook(book, results, request);
  const zip = await feedbackZip(results, release, filled);
  const [published, released] = [store.readScores("published"), store.readScores("released")];
  const changes = published && changesOf(published, results);
  const history = historyWith(changes ?? [], published, store, out.dir);
  const lastOptions = store.readOptions();
  const roster = book ? rosterOf(book, results) : keptRoster(lastOptions, results);
  const report: Report = {
    ...stored,
    bugs: withoutExcused(stored.bugs, results),
    results,
    warnings: [...(stored.warnings ?? []), ...mixedChecksWarnings(stored), ...wrongSolutions],
    questions: stored.questions && openQuestions(stored.questions, answers),
    changes,
    history,
    changesSinceRelease: released && changesOf(released, results),
    absent: roster?.absent,
    handles: new Map(
      [...(roster?.authorsOf ?? [])].map(([name, authors]) => [
        name,
        authors.flatMap(({ handles }) => handles),
      ]),
    ),
  };

  out.requireClaim();
  store.writeHistory(history);
  out.replaceWith(
    (function* () {
      yield* stored.fixedFiles;
      yield* classFiles(report, release);
      yield* acceptedFiles(answers);
      for (const { name, bytes } of filled?.uploads ?? []) yield [name, bytes];
      if (zip) yield ["upload-feedback.zip", zip.bytes];
    })(),
  );
  store.writeScores("published", results);
  if (release) store.writeScores("released", results);
  store.writeOptions({
    ...optionsOf(request),
    earlierGradebook: book ? undefined : lastGradebookIn(lastOptions),
    marks: digestOfMarks(entered),
  });

  [...(report.warnings ?? []), ...publishingWarnings(stored, entered, results, book, zip)].forEach(
    warn,
  );
  return {
    report,
    filled,
    zip,
    accepted: answers.filter((answer) => verdictOf(answer) === "legal").length,
  };
}

const optionsOf = ({ release, keepGrades, book }: PublishRequest): PublishOptions => ({
  release,
  keepGrades,
  gradebook: book && {
    name: basename(book.file),
    column: book.table.names[book.column] ?? "",
    base64: book.sheet.with(new Map()).toString("base64"),
  },
});
