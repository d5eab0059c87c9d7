import { quote } from "shlex";
import { loadAssignment } from "../assignment/load.ts";
import { caseWarnings } from "../assignment/warnings.ts";
import { shown } from "../base/paths.ts";
import { gradeAll } from "../engine/grade.ts";
import { saveInput } from "../engine/reproduce.ts";
import { inSession } from "../engine/session.ts";
import { openPath, submissionOf } from "../intake/submission.ts";
import { hasFailed, type Result } from "../report/model.ts";
import { renderCheck } from "../report/terminal.ts";
import { counts } from "../report/view.ts";
import type { CommonFlags } from "./flags.ts";
import { deliver, warn } from "./output.ts";
import { whileWorking } from "./progress.ts";
import { settingsFrom } from "./settings.ts";

export async function run(given: string, path: string, flags: CommonFlags) {
  const assignment = loadAssignment(given);
  caseWarnings(assignment).forEach(warn);
  const item = openPath(path, assignment);
  const submission = submissionOf(item, assignment);
  const goThere = item.kind === "folder" && shown(path) !== "." ? [`cd ${quote(shown(path))}`] : [];
  const settings = { ...settingsFrom(flags), privatePaths: [path], reproduce: saveInput(goThere) };

  const report = await whileWorking(1, (onDone) =>
    inSession(assignment, settings, (session) => gradeAll(session, [submission], onDone)),
  );
  await deliver(report, flags, { render: renderCheck, annotateIn: path });
  const [result] = report.results as [Result];
  if (result.score === null) return 2;
  return result.checks.some((check) => hasFailed(check) && counts(result, check)) ? 1 : 0;
}
