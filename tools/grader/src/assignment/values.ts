// The kinds of value that the keys of assignment.yaml and case.yaml take.
import { split } from "shlex";
import * as z from "zod";

export const text = z.string().min(1, "must not be empty");

/** A text that `parse` accepts without throwing. */
const parsedBy = (parse: (value: string) => unknown) =>
  text.superRefine((value, context) => {
    try {
      parse(value);
    } catch (error) {
      context.addIssue({ code: "custom", message: (error as Error).message });
    }
  });

/** A command that is split into words and run without a shell. */
export const commandWords = parsedBy((line) => {
  if (split(line).length === 0) throw new Error("must name a program");
  const operator = / (\||&&|\|\||[<>]|;) /.exec(line.replace(/'[^']*'|"[^"]*"/g, "_"))?.[1];
  if (operator) throw new Error(`is not run by a shell, so "${operator}" needs sh -c '...'`);
});

export const pattern = parsedBy((source) => new RegExp(source));

export const relativePath = text.refine(
  (path) => !path.startsWith("/") && !path.split("/").includes(".."),
  'must be a relative path with no ".."',
);
