// Finds the calls that a group's tests make, by running the tests on a copy of the solution that records
// each call.
import { posix } from "node:path";
import { decodeFile, fileEntry, filesOf, groupBy, type Tree } from "@goldleaf/base";
import { type Call, type Script, valuesIn } from "@goldleaf/inputs";
import type { Program } from "#build";
import { ownSource } from "#checks";
import { languageOf, loadedNotebooks, moduleFileOf } from "#languages";
import type { UnitTest } from "../frameworks/events.ts";
import { type CallLanguage, recordFile } from "../frameworks/framework.ts";
import { openSuite } from "../run/open-suite.ts";
import type { TestSetup } from "../run/setup.ts";

/** `other` is something that cannot be repeated, such as setting an attribute. */
type Recorded = { object: string | null; call: Call | (Omit<Call, "kind"> & { kind: "other" }) };

/** `unusable` has a sentence for each call that cannot be put in a script. */
export async function recordCalls(
  solution: Program,
  tests: UnitTest[],
  setup: TestSetup,
  language: CallLanguage,
): Promise<{ scripts: Script[]; unusable: string[] }> {
  const own = ownSource(solution, setup.context.assignment, setup.group);
  // A notebook's calls are recorded by the module that stands for it.
  const modules = [...loadedNotebooks(solution.recipe.source).keys()].map(moduleFileOf);
  const sources = [...filesOf(solution.recipe.source)].filter(
    ([path]) => languageOf(path) && (own.has(path) || modules.includes(path)),
  );
  const changed: Tree = new Map();
  for (const [path, bytes] of sources)
    changed.set(path, fileEntry(await language.recording(path, decodeFile(bytes))));
  const recorder = solution.withRecipe({
    source: new Map([...solution.recipe.source, ...changed]),
  });
  const text = await openSuite(recorder, setup)
    .then(async ({ suite, jobFor, choices }) => {
      const command = suite.command({
        files: [...new Set(tests.map(({ file }) => file))],
        wanted: tests,
      });
      const job = jobFor(command, 4 * tests.length);
      const env = {
        ...job.env,
        GOLDLEAF_OWN: sources.map(([path]) => posix.basename(path)).join("/"),
      };
      const limits = { ...job.limits, outputKiB: 16_384 };
      const outcome =
        suite.unbuilt.size > 0
          ? undefined
          : await suite.program.run(
              { ...job, env, limits, lap: undefined, outputs: [recordFile] },
              choices,
            );
      return (
        filesOf(outcome?.files ?? new Map())
          .get(recordFile)
          ?.toString() ?? ""
      );
    })
    .finally(() => recorder.close());

  const records: Recorded[] = text
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
  const unusable = new Set<string>();
  const isUsable = ({ call }: Recorded) => {
    const opaque = call.args.flatMap(valuesIn).find(({ kind }) => kind === "opaque");
    if (opaque && call.kind !== "other")
      unusable.add(
        `${call.name === "new" ? call.owner : call.name}: not varied where it is given an object (${opaque.type})`,
      );
    return opaque === undefined && call.kind !== "other";
  };
  const ofObjects = [
    ...groupBy(
      records.filter(({ object }) => object !== null),
      ({ object }) => object,
    ).values(),
  ];
  const scripts = [
    ...records.filter(({ object }) => object === null).map((record) => [record]),
    ...ofObjects,
  ].map((some) => {
    // After a call that cannot be repeated, the object is in a state that no script can reach.
    const end = some.findIndex((record) => !isUsable(record));
    return some.slice(0, end === -1 ? undefined : end).map(({ call }) => call as Call);
  });
  for (const [first] of scripts)
    if (first?.kind === "method" || first?.kind === "get")
      unusable.add(`${first.name}: not varied on an object that the tests do not make themselves`);
  return {
    scripts: scripts.filter(([first]) => first?.kind === "new" || first?.kind === "function"),
    unusable: [...unusable],
  };
}
