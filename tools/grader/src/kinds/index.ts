// The list of the kinds of group. `checks/` and `unit-tests/` define them.

import type { Vocabulary } from "#assignment";
import { cases, command, generate, type Kind, manual, mutants } from "#checks";
import { modes } from "#compare";
import { instruments } from "#instruments";
import type { Group } from "#model";
import { tests } from "#unit-tests";
import { vary } from "./vary.ts";

const kinds: Kind[] = [cases, generate, vary, command, tests, mutants, manual];

export const kindOf = ({ source }: Group): Kind =>
  kinds.find(({ key }) => key === source.kind) as Kind;

/** All that assignment.yaml may say about a group. */
export const vocabulary: Vocabulary = { kinds, modes, instruments };
