// `manual: true`: points that a person gives, in marks.csv. Grading leaves the check skipped.
import * as z from "zod";
import { marksColumns } from "#model";
import { defineKind } from "./kind.ts";
import { resultOf } from "./results.ts";

export const manual = defineKind({
  key: "manual",
  keys: {
    manual: z
      .literal(true, "must be true")
      .describe("A person gives these points, with `grade mark` or in marks.csv."),
  },
  needs: () => ({ byHand: true }),
  mistakes(keys) {
    const { name = "", points } = keys as { name?: string; points?: number };
    const isTaken = Object.values<readonly string[]>(marksColumns)
      .flat()
      .filter((column) => column !== "excused")
      .includes(name.toLowerCase());
    if (isTaken)
      return [["name", `marks.csv has a column "${name}" of its own; choose another name`]];
    return points === 0 ? [["points", "a manual group needs points to give"]] : [];
  },
  prepare: async (_, { name }) => ({
    checks: [{ name, weight: 1 }],
    run: async () => [resultOf(name, "skipped", { kind: "by-hand" })],
  }),
});
