import { join } from "node:path";
import { loadAssignment } from "../assignment/load.ts";
import { GraderError } from "../base/errors.ts";
import { realPath } from "../base/paths.ts";
import { gradeAll } from "../engine/grade.ts";
import { inSession, type Settings } from "../engine/session.ts";
import { findSubmissions } from "../intake/class.ts";
import { openPath } from "../intake/submission.ts";
import { classFiles } from "../report/class-files.ts";
import { renderClass } from "../report/class-summary.ts";
import type { CommonFlags } from "./flags.ts";
import { OutFolder } from "./out-folder.ts";
import { deliver, tell, warn } from "./output.ts";
import { whileWorking } from "./progress.ts";
import { settingsFrom } from "./settings.ts";

interface Flags extends CommonFlags {
  out: string;
  release?: boolean;
}

export async function run(given: string, path: string, flags: Flags) {
  const assignment = loadAssignment(given);
  if (realPath(flags.out) === realPath(path)) {
    throw new GraderError("--out is the folder of the submissions; choose another");
  }
  const out = new OutFolder(flags.out);
  const download = openPath(path, assignment, [flags.out]);
  const submissions = await findSubmissions(download, { assignment, roster: new Set(), warn });

  const seed = out.settleSeed(flags.seed);
  if (flags.seed === undefined)
    tell(`Secret seed: ${seed} (kept in ${join(flags.out, "seed.txt")})`);
  const settings: Settings = {
    ...settingsFrom(flags),
    seed,
    bubblewrap: flags.sandbox ? "required" : "waived",
    valgrind: "required",
    privatePaths: [path, flags.out],
  };
  const report = await whileWorking(submissions.length, (onDone) =>
    inSession(assignment, settings, (session) => gradeAll(session, submissions, onDone)),
  );

  out.replaceWith(classFiles(report, flags.release === true));
  const hasHidden = report.results[0]?.groups.some(({ hidden }) => hidden) && !flags.release;
  const files = [
    `Overview  ${join(flags.out, "index.html")}`,
    `Grades    ${join(flags.out, "grades.csv")}`,
    `Feedback  ${join(flags.out, "feedback/")}${hasHidden ? "  (--release adds the hidden groups)" : ""}`,
  ];
  await deliver(report, flags, (_, color) => renderClass(report, color, files));
  return report.results.some(({ score }) => score === null) ? 2 : 0;
}
