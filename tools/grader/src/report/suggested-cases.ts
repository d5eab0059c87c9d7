// The cases that `vary` suggests, as folders that can be copied among the assignment's own.

import { count, digest } from "@goldleaf/base";
import { stringify } from "yaml";
import type { Doubt, Question, SuggestedCase } from "#model";
import { glanceAtCase } from "./wording/input-text.ts";

/** Named after its input, so that a later suggestion never overwrites another one. */
export const nameOfSuggested = ({ testCase, hidden }: SuggestedCase): string =>
  `${hidden ? "hidden-" : ""}varied-${digest(testCase.calls?.source ?? testCase.input).slice(0, 6)}`;

/** By their paths, which start with each case's name. */
export function suggestedFiles(suggested: SuggestedCase[]): [string, Buffer][] {
  return suggested.flatMap((one) => {
    const { input, expected, exitCode, only, own, calls } = one.testCase;
    if (calls) {
      const named = (text: string) => text.replace("NAME", nameOfSuggested(one).slice(-6));
      return [
        [
          `${nameOfSuggested(one)}/${named(calls.test.path)}`,
          Buffer.from(named(calls.test.code)),
        ] as [string, Buffer],
      ];
    }
    const args = digest(input.args) === digest(one.usualArgs) ? undefined : input.args;
    const files = new Map(input.files);
    if (input.stdin.length > 0 || files.size === 0) files.set("stdin", input.stdin);
    if (args || exitCode || only || own)
      files.set("case.yaml", Buffer.from(stringify({ ...own, args, exitCode, only })));
    for (const [output, golden] of expected) files.set(`expected/${output}`, golden);
    return [...files].map(([path, bytes]): [string, Buffer] => [
      `${nameOfSuggested(one)}/${path}`,
      bytes,
    ]);
  });
}

/** How many submissions they catch between them. */
export const caughtBy = (suggested: SuggestedCase[]): string[] => [
  ...new Set(suggested.flatMap(({ catches }) => catches)),
];

export const describeSuggested = (suggested: SuggestedCase[]): string =>
  `${count(suggested.length, "case")} would catch the ${caughtBy(suggested).length} whom only varied inputs caught${legalityAdvice(suggested)}`;

export const legalityAdvice = (suggested: SuggestedCase[]): string =>
  suggested.every(({ isValidated }) => isValidated) ? "" : "; check that your rules allow each";

export const describeDoubt = ({ testCase, differing, passing }: Doubt): string =>
  `The solution may be wrong, or the input not legal: ${differing} of the ${passing} who pass every case differ from it on ${glanceAtCase(testCase)}`;

export const describeQuestion = ({ testCase, catches }: Question): string =>
  `Is \`${glanceAtCase(testCase).replace(/^stdin: /, "")}\` a legal ${testCase.calls ? "call" : "input"}? ${count(catches.length, "student")} who ${catches.length === 1 ? "passes every case fails" : "pass every case fail"} on it.`;
