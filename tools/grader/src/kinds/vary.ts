// `vary`: one check, on new inputs like another group's cases, or new calls like those of its tests.

import * as z from "zod";
import { text } from "#assignment";
import { defineKind, varyInputs } from "#checks";
import { varyCalls } from "#unit-tests";

const usualCount = 200;

export const vary = defineKind({
  key: "vary",
  keys: {
    vary: text.describe(
      "Tries new inputs or calls, made from another group's folder of cases or from the group of unit tests of this name.",
    ),
    count: z
      .int()
      .positive()
      .max(10_000)
      .optional()
      .describe(
        `How many new inputs to try, or how many calls of each function. The default is ${usualCount}.`,
      ),
    review: z
      .boolean()
      .optional()
      .describe(
        "Set this to false if you have checked the rules that `grade verify` prints. Students then get notes without your answering questions first.",
      ),
  },
  needs: ({ vary }) => ({ run: true, reference: true, seed: true, borrowedCases: vary }),
  prepare: ({ count = usualCount }, group, context) =>
    (group.source.borrowedTests ? varyCalls : varyInputs)(count, group, context),
});
