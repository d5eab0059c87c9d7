// The cases that `vary` suggests, as folders that can be copied among the assignment's own.

import { count, digest, type Files } from "@goldleaf/base";
import { stringify } from "yaml";
import {
  type CallList,
  type Case,
  type Doubt,
  keyOfFailure,
  type Question,
  type SuggestedCase,
} from "#model";
import { glanceAt } from "./wording/input-text.ts";

/** Named after its input, so that a later suggestion never overwrites another one. */
export const nameOfSuggested = ({
  failure,
  hidden,
  groupNumber,
}: SuggestedCase & Pick<Question, "groupNumber">): string =>
  `${hidden ? "hidden-" : ""}varied-${(groupNumber ? digest(keyOfFailure(failure), groupNumber) : keyOfFailure(failure)).slice(0, 6)}`;

/** By their paths, which start with each case's name. */
export function suggestedFiles(suggested: SuggestedCase[]): [string, Buffer][] {
  return suggested.flatMap((suggestion) => {
    const { failure, usualArgs } = suggestion;
    const name = nameOfSuggested(suggestion);
    const files =
      failure.kind === "calls" ? testFile(failure, name) : caseFiles(failure.testCase, usualArgs);
    return [...files].map(([path, bytes]): [string, Buffer] => [`${name}/${path}`, bytes]);
  });
}

function testFile({ test }: CallList, name: string): Files {
  const named = (text: string) => text.replace("NAME", name.slice(-6));
  return new Map([[named(test.path), Buffer.from(named(test.code))]]);
}

function caseFiles({ input, expected, exitCode, only, own }: Case, usualArgs: string[]): Files {
  const args = digest(input.args) === digest(usualArgs) ? undefined : input.args;
  const files = new Map(input.files);
  if (input.stdin.length > 0 || files.size === 0) files.set("stdin", input.stdin);
  if (args || exitCode || only || own)
    files.set("case.yaml", Buffer.from(stringify({ ...own, args, exitCode, only })));
  for (const [output, golden] of expected) files.set(`expected/${output}`, golden);
  return files;
}

/** How many submissions they catch between them. */
export const caughtBy = (suggested: SuggestedCase[]): string[] => [
  ...new Set(suggested.flatMap(({ catches }) => catches)),
];

export const describeSuggested = (suggested: SuggestedCase[]): string =>
  `${count(suggested.length, "case")} would catch the ${caughtBy(suggested).length} whom only varied inputs caught${legalityAdvice(suggested)}`;

export const legalityAdvice = (suggested: SuggestedCase[]): string =>
  suggested.every(({ isValidated }) => isValidated) ? "" : "; check that your rules allow each";

export const describeDoubt = ({ failure, differing, passing }: Doubt): string =>
  `The solution may be wrong, or the input not legal: ${differing} of the ${passing} who pass every case differ from it on ${glanceAt(failure)}`;
