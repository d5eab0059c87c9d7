import { quote } from "shlex";
import { staffWarnings } from "../assignment/warnings.ts";
import { studentCopy } from "../export/student.ts";
import { writeFolder } from "../export/write.ts";
import { assignmentNamed } from "./assignment.ts";
import { publicSeed } from "./flags.ts";
import { withMachine } from "./machine.ts";
import { say, warn } from "./output.ts";

export async function run(signal: AbortSignal, given: string, { out }: { out: string }) {
  const assignment = assignmentNamed(given);
  staffWarnings(assignment).forEach(warn);
  const { tree, dropped, provided } = await withMachine(signal, {}, (machine) =>
    studentCopy(assignment, machine, publicSeed),
  );
  writeFolder(out, tree);
  say(`Wrote ${out}. Students check their work with: grade check ${quote(out)} THEIR_FOLDER`);
  for (const what of dropped) say(`  Left out ${what}.`);
  if (provided.length > 0) say(`  Students will see these files of yours: ${provided.join(", ")}`);
  return 0;
}
