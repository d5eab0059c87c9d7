import type { Vocabulary } from "#assignment";
import { modes } from "#compare";
import { instruments } from "#instruments";
import type { Group } from "#model";
import { cases } from "./cases.ts";
import { command } from "./command.ts";
import { generate } from "./generate.ts";
import type { Kind } from "./kind.ts";
import { manual } from "./manual.ts";
import { mutants } from "./mutants.ts";
import { tests } from "./tests.ts";
import { vary } from "./vary.ts";

const kinds: Kind[] = [cases, generate, vary, command, tests, mutants, manual];

export const kindOf = ({ source }: Group): Kind =>
  kinds.find(({ key }) => key === source.kind) as Kind;

/** All that assignment.yaml may say about a group. */
export const vocabulary: Vocabulary = { kinds, modes, instruments };
