import { join } from "node:path";
import { shown } from "../base/paths.ts";
import { hasMark } from "../base/text.ts";
import { looseFiles } from "./loose-inputs.ts";
import type { Assignment } from "./model.ts";

/** What in the cases is allowed, but is likely to give wrong grades. */
export function caseWarnings({ groups }: Assignment): string[] {
  const warnings = groups.flatMap(({ cases }) =>
    cases.flatMap(({ dir, input, expected }) => {
      const inputs = [...input.files, ["stdin", input.stdin] as const];
      const marked = [...inputs, ...expected].filter(([, bytes]) => hasMark(bytes));
      const crlf = inputs.filter(([, bytes]) => bytes.includes("\r\n"));
      return [
        ...crlf.map(
          ([name]) => `${shown(dir)}: ${name} has CRLF line ends, which many programs misread`,
        ),
        ...marked.map(([name]) => `${shown(dir)}: ${name} starts with a byte-order mark`),
      ];
    }),
  );
  const loose = groups.flatMap(({ casesDir }) =>
    (casesDir ? looseFiles(casesDir) : []).map(
      (name) =>
        `${shown(join(casesDir ?? "", name))} is not a case yet; \`grade verify --update\` makes it one`,
    ),
  );
  const unseeded = groups
    .filter(({ generate }) => generate?.includes("{seed}") === false)
    .map(({ name }) => `the generator of ${name} is not given {seed}, so a regrade may differ`);
  return [...new Set([...warnings, ...loose, ...unseeded])];
}
