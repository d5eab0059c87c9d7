// Chooses the fewest questions that name the most students.
import { mapSettled } from "@goldleaf/base";
import type { Program } from "#build";
import type { Explorer } from "#checks";
import { forReport, keyOfFailure, maxQuestions, type Question, type VariedCase } from "#model";

/** A student who passes every case. */
export interface Passer {
  name: string;
  program: Program;
  hasNote: boolean;
}

/** A question is shrunk while this many of its students still fail it. */
const sampled = 3;
/** So many inputs may turn out to be unfit before the search ends. */
const maxUnfit = 6;

/** `withdrawn` keep to the rules, but nobody agrees with the solution on them. */
export async function chooseQuestions(
  explorer: Explorer,
  passers: Passer[],
  withdrawn: VariedCase[],
  workers: number,
): Promise<Pick<Question, "failure" | "catches" | "why">[]> {
  const unnoted = passers.filter(({ hasNote }) => !hasNote);
  if (unnoted.length === 0) return [];
  const open = [...new Map(withdrawn.map((one) => [keyOfFailure(one), one]))]
    .sort(([a], [b]) => a.localeCompare(b))
    .map(([, one]) => one);
  const cases = [...open.slice(0, maxQuestions), ...(await explorer.casesBeyond())];
  const sweep = (some: Passer[], tried: VariedCase[]) =>
    mapSettled(some, workers, ({ program }) =>
      explorer.failedBy(program, tried).finally(() => program.close()),
    );
  const failed = await sweep(unnoted, cases);
  let candidates = cases.map((varied) => ({
    varied,
    failing: unnoted.filter((_, at) => failed[at]?.includes(varied)),
  }));

  // An input that is not legal tends to be failed by everyone, and would then hide every real bug. So
  // those on which most of the class agrees with the solution are asked first.
  const rankOf = ({ length }: Passer[]) =>
    length <= unnoted.length / 2 ? 0 : length < unnoted.length ? 1 : 2;
  const left = new Set(unnoted);
  const chosen = new Map<string, VariedCase>();
  for (let unfit = 0; chosen.size < maxQuestions && unfit < maxUnfit; ) {
    const gainOf = (failing: Passer[]) => failing.filter((one) => left.has(one));
    candidates = candidates.filter(({ failing }) => gainOf(failing).length > 0);
    const [best] = candidates.toSorted(
      (a, b) =>
        rankOf(a.failing) - rankOf(b.failing) ||
        gainOf(b.failing).length - gainOf(a.failing).length,
    );
    if (best === undefined) break;
    candidates = candidates.filter((one) => one !== best);
    const named = gainOf(best.failing);
    const isFailedBy = async (some: Passer[], varied: VariedCase) => {
      for (const { program } of some)
        if ((await explorer.failedBy(program, [varied])).length === 0) return false;
      return true;
    };
    if (!(await explorer.isSound(best.varied))) {
      unfit++;
      continue;
    }
    const small = await explorer.smallest(best.varied, (smaller) =>
      isFailedBy(named.slice(0, sampled), smaller),
    );
    const others = await sweep(named.slice(sampled), [small]);
    const keepsMost = others.filter(({ length }) => length === 0).length <= named.length / 5;
    const varied = keepsMost && (await explorer.isSound(small)) ? small : best.varied;
    chosen.set(keyOfFailure(varied), varied);
    for (const [at, one] of named.entries())
      if (varied !== small || others[at - sampled]?.length !== 0) left.delete(one);
    await Promise.all(named.map(({ program }) => program.close()));
  }

  // Each is tried alone and under the real limits, on everyone who has failed anything.
  const faultless = new Set(unnoted.filter((_, at) => failed[at]?.length === 0));
  const questions = [...chosen.values()];
  const final = await mapSettled(passers, workers, async (passer) => {
    const { program } = passer;
    const own: VariedCase[] = [];
    for (const varied of faultless.has(passer) ? [] : questions)
      own.push(...(await explorer.failedBy(program, [varied])));
    return program.close().then(() => own);
  });
  return questions
    .map((whole) => {
      const why = explorer
        .whatIsNew(whole)
        .map(({ text }) => text)
        .join(", and ");
      return {
        failure: forReport(whole),
        catches: passers.filter((_, row) => final[row]?.includes(whole)).map(({ name }) => name),
        why:
          why ||
          (withdrawn.length > 0
            ? "nothing, but the task may leave its answer open"
            : "nothing, as it keeps to the rules"),
      };
    })
    .filter(({ catches }) => catches.length > 0);
}
