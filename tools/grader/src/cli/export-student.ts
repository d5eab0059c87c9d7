import { writeFolder } from "@goldleaf/base";
import { quote } from "shlex";
import { staffWarnings } from "#assignment";
import { studentCopy } from "#export";
import { assignmentNamed } from "./assignment.ts";
import { publicSeed } from "./flags.ts";
import { type Invocation, withMachine } from "./invocation.ts";
import { printLine, warn } from "./output.ts";

export async function run(
  invocation: Invocation,
  given: string,
  { out, toolchain, container }: { out: string; toolchain?: string[]; container?: boolean },
) {
  const assignment = assignmentNamed(given);
  staffWarnings(assignment).forEach(warn);
  const { tree, dropped, provided } = await withMachine(
    invocation,
    { toolchain, container },
    (machine) => studentCopy(assignment, machine, publicSeed),
  );
  writeFolder(out, tree);
  printLine(`Wrote ${out}. Students check their work with: grade check ${quote(out)} THEIR_FOLDER`);
  for (const what of dropped) printLine(`  Left out ${what}.`);
  if (provided.length > 0)
    printLine(`  Students will see these files of yours: ${provided.join(", ")}`);
  return 0;
}
