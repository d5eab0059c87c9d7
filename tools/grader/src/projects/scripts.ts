// A program that an interpreter starts from the place where the student keeps it.

import { posix } from "node:path";
import { join as joinWords, split } from "shlex";
import type { OfferedLanguage } from "#languages";
import type { ChooseCommands } from "./project.ts";

export const scriptCommands =
  ({ interpreter }: OfferedLanguage): ChooseCommands =>
  async ({ commands, places }) => {
    const [program, wanted = "", more] = split(commands.run);
    const script = places.get(wanted);
    if (program !== interpreter || more !== undefined || script === undefined) return undefined;
    // An IDE for Python also lets a script import from the project's top.
    const env =
      script.endsWith(".py") && posix.dirname(script) !== "." ? ["env", "PYTHONPATH=."] : [];
    return { build: commands.build, run: joinWords([...env, program as string, script]) };
  };
