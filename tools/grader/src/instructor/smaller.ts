// `smaller: COMMAND`: the instructor's program says how an input can be cut down.

import { filesOf, GraderError } from "@goldleaf/base";
import type { Input } from "@goldleaf/inputs";
import { workFolder } from "@goldleaf/sandbox";
import { parseCases } from "#assignment";
import { modes } from "#compare";
import { badEnding, describeEnding, type Group } from "#model";
import type { InstructorCommands } from "./instructor-commands.ts";

const outFolder = ".goldleaf/smaller/";

/** The inputs that the command writes, in the order of their folders' names. */
export async function askForSmaller(
  command: string,
  input: Input,
  group: Group,
  instructor: InstructorCommands,
): Promise<Input[]> {
  const words = instructor.words(command, { out: `${workFolder}/${outFolder.slice(0, -1)}` });
  const job = { ...instructor.jobOn(words, input, group), changes: true };
  const outcome = await instructor.run(job);
  const ending = badEnding(outcome, job.limits);
  if (ending) throw new GraderError(`the "smaller" command ${describeEnding(ending)}`);
  const written = [...filesOf(outcome.files)]
    .filter(([path]) => path.startsWith(outFolder))
    .map(([path, bytes]) => [path.slice(outFolder.length), bytes] as const);
  return parseCases("{out}", new Map(written), input.args, { modes }).cases.map(
    (testCase) => testCase.input,
  );
}
