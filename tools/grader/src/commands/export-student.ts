import { quote } from "shlex";
import { loadAssignment } from "../assignment/load.ts";
import { requireSound } from "../engine/preflight.ts";
import { studentCopy } from "../export/student.ts";
import { writeFolder } from "../export/write.ts";
import { defaultJobs } from "./flags.ts";
import { say } from "./output.ts";

export async function run(given: string, { out }: { out: string }) {
  const assignment = loadAssignment(given);
  await requireSound(assignment, defaultJobs);
  const { tree, dropped } = studentCopy(assignment);
  writeFolder(out, tree);
  say(`Wrote ${out}. Students check their work with: grade check ${quote(out)} THEIR_FOLDER`);
  for (const what of dropped) say(`  Left out ${what}.`);
  const provided = [...tree.keys()].filter((path) => path.startsWith("provided/"));
  if (provided.length > 0) say(`  Students will see these files of yours: ${provided.join(", ")}`);
  return 0;
}
