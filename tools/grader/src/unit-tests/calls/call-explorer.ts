// Provides the calls that staff may be asked about: those of the group's check, the smallest ones, and
// some that break the learned rules.

import { digest, once } from "@goldleaf/base";
import {
  distanceOf,
  type News,
  type Script,
  sizeOfScript,
  type Value,
  valuesIn,
} from "@goldleaf/inputs";
import type { Explorer } from "#checks";
import type { CallCase, CallCases } from "./call-cases.ts";
import type { CallJudge } from "./call-judge.ts";
import { smallestCase } from "./smallest-case.ts";

interface Parts {
  maker: CallCases;
  judge: CallJudge;
  /** The tests' own calls, and the cases that the group's check tries. */
  given: CallCase[];
  checked: CallCase[];
  /** Makes the cases that break the learned rules. */
  others(): Promise<CallCase[]>;
  newsOf(script: Script): News[];
}

const textOf = (values: Value[]) =>
  values
    .flatMap(valuesIn)
    .map(({ text = "" }) => text)
    .join(" ");

export function callExplorer({
  maker,
  judge,
  given,
  checked,
  others,
  newsOf,
}: Parts): Explorer<CallCase> {
  const candidateOf = (varied: CallCase) => ({ varied, news: newsOf(varied.script) });
  return {
    given: {
      functions: given.flatMap(({ script }) =>
        script.map(({ name, owner }) => (name === "new" ? owner : name)),
      ),
      cases: given.map(({ script, answers }) => ({
        input: textOf(script.flatMap(({ args }) => args)),
        answer: textOf(answers.flatMap(({ value }) => value ?? [])),
      })),
    },
    candidates: once(async () => {
      const known = new Set([...given, ...checked].map(({ source }) => source));
      const more = (await others()).filter(({ source }) => !known.has(source) && known.add(source));
      return [
        ...checked.map((varied) => ({ ...candidateOf(varied), isInCheck: true })),
        ...more.map(candidateOf),
      ].sort(
        (a, b) =>
          distanceOf(a.news) - distanceOf(b.news) ||
          sizeOfScript(a.varied.script) - sizeOfScript(b.varied.script),
      );
    }),
    async caseOf({ script: json }) {
      const script: Script | undefined = json && JSON.parse(json);
      if (!script || given.some((own) => digest(own.script) === digest(script))) return undefined;
      const varied = await maker.caseOf(script, true);
      return varied?.script.length === script.length ? varied : undefined;
    },
    failedBy: async (program, cases) =>
      ((await judge.failures(program, cases)) ?? []).map(({ whole }) => whole),
    async missOf(program, varied) {
      const failure = await judge.failureAlone(program, varied);
      const result = failure && judge.resultOf(failure);
      if (!failure || result?.cause?.kind !== "call-differs") return undefined;
      const { last, did, actual } = result.cause;
      const isEarlier = failure.testCase.script.length !== varied.script.length;
      const answer = isEarlier
        ? `(an earlier call, ${last}, ${did})`
        : failure.got.value
          ? actual
          : `(${did})`;
      return { result: { ...result, cause: { ...result.cause, isAllowed: true } }, answer };
    },
    isSound: (varied) => maker.isSound(varied),
    async smallest(candidate, stillFails) {
      const smallest = await smallestCase(candidate.varied, maker, newsOf, async (smaller) => ({
        failure: (await stillFails(smaller)) ? smaller : undefined,
        seconds: 0,
      }));
      return smallest ? candidateOf(smallest) : candidate;
    },
    describe: ({ expected, script }) => ({
      solution: expected.replace(/^returns /, ""),
      script: JSON.stringify(script),
    }),
  };
}
