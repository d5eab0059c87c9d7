// What a class's programs have in common. It changes no result.
import { filesOf, MiB } from "../../base/tree.ts";
import type { Report, Result } from "../../model/report.ts";
import type { Session } from "../session.ts";
import type { Behaviour } from "./behaviour.ts";
import { doubtsOf, suggestCases } from "./beyond-the-cases.ts";
import { crossTry } from "./cross-try.ts";
import { groupBugs } from "./group-bugs.ts";

/** Builds are held for the second look up to this much in all. The others are made again, or read from the cache. */
const maxHeldBytes = 64 * MiB;

/** `observe` goes into the plan for grading, and `conclude` is called with the results. */
export function classStudy(session: Session) {
  const observed = new Map<string, Behaviour>();
  let heldBytes = 0;
  return {
    async observe(submission: string, { program, ...rest }: Behaviour): Promise<void> {
      for (const { length } of filesOf((await program.build()).tree).values()) heldBytes += length;
      observed.set(submission, {
        ...rest,
        program: program.lighter({ withBuilds: heldBytes <= maxHeldBytes }),
      });
    },

    async conclude(
      results: Result[],
    ): Promise<Pick<Report, "bugs" | "suggested" | "doubts" | "caseInputs">> {
      // In the order of the results, whichever was graded first.
      const behaviours = new Map(
        results.flatMap(({ submission }) => {
          const behaviour = observed.get(submission);
          return behaviour ? [[submission, behaviour] as const] : [];
        }),
      );
      const shared = await crossTry([...behaviours.values()], session);
      return {
        bugs: groupBugs(behaviours, shared),
        suggested: suggestCases(results, behaviours, session.assignment),
        doubts: doubtsOf(results, behaviours, session.assignment),
        caseInputs: session.assignment.groups.flatMap((group) =>
          group.source.cases.map(({ name, input }) => ({ group: group.name, name, input })),
        ),
      };
    },
  };
}
