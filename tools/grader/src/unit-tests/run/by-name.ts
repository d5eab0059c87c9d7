// `tests: pytest`, and the other frameworks that Goldleaf knows by name.

import { count, cut, GraderError, MissingTool, partOf, type Tree } from "@goldleaf/base";
import { join as joinWords } from "shlex";
import type { BuildOnce, Program } from "#build";
import { type CheckContext, type KnownCheck, type PreparedGroup, resultOf } from "#checks";
import type { Instrument } from "#instruments";
import { type CheckResult, type Group, hasFailed, providedFiles } from "#model";
import type { UnitTest } from "../frameworks/events.ts";
import type { Framework } from "../frameworks/framework.ts";
import { faultLog, judgeOutcome } from "../judge/judge-outcome.ts";
import { findTests } from "./find-tests.ts";
import { labFilesOf, testSetupOf } from "./lab.ts";
import { type OpenSuite, withSuite } from "./open-suite.ts";
import { hasPassed, runSuite, type TestOutcome } from "./run-suite.ts";
import { selectTests } from "./select.ts";
import { exposedTests } from "./solution-run.ts";
import { namesOf } from "./test-list.ts";
import { visibleFiles } from "./visible-files.ts";
import { watchTests } from "./watch-test.ts";

interface Keys {
  /** The list of tests in the students' copy, which has no solution to find them with. */
  stored?: UnitTest[];
  select?: string[];
  secret?: string[];
}

export async function prepareByName(
  framework: Framework,
  { stored, select, secret = [] }: Keys,
  group: Group,
  context: CheckContext,
): Promise<Omit<PreparedGroup, "group">> {
  const { solution } = context;
  const requireTools = () => requireNeeds(framework, group, context);
  if (stored || !solution) await requireTools();
  // A missing tool makes the solution fail, so the machine needs a look only then.
  const orMissingTool = async (error: unknown): Promise<never> => {
    if (error instanceof GraderError) await requireTools();
    throw error;
  };
  const setup = await testSetupOf(framework, group, context).catch(orMissingTool);
  const absent = secret.find((path) => !group.provide?.tree.has(path));
  if (absent)
    throw new GraderError(
      `group ${group.name}: its \`provide\` has no file ${absent} to keep secret`,
    );
  const all = stored ?? (await findTests(solution as Program, setup).catch(orMissingTool));
  const tests = stored ?? selectTests(all, select, group);
  const checks = checksOf(tests, group, context);
  const guarded = new Set([
    ...secret,
    ...all.filter(({ visibility }) => visibility).map(({ file }) => file),
  ]);
  const visible = visibleFiles(setup, tests, guarded);

  const isShown = ({ file }: UnitTest) =>
    visible.has(file) || !(setup.tests.has(file) || guarded.has(file));
  if ([...guarded].some((file) => !setup.tests.has(file)))
    context.warn(`group ${group.name}: ${exposedTests}`);

  function repeatOf(
    test: UnitTest,
    { lab }: OpenSuite,
    instrument?: Instrument,
  ): CheckResult["repeat"] {
    const isPublic = isShown(test);
    const given = isPublic ? visible : setup.tests;
    const files = {
      ...lab,
      tree: new Map([...lab.tree].filter(([path]) => given.has(path) || !setup.tests.has(path))),
    };
    const removal = lab.removed.length > 0 ? `rm -f -- ${joinWords(lab.removed)} && ` : "";
    return {
      line: removal + framework.tryIt(test, files, instrument?.tryIt),
      provide: isPublic ? publicFolder : wholeFolder,
      isSecret: !isPublic,
      skipsBuild: framework.compiles,
    };
  }
  const folderOf = (tree: Tree) => {
    const whole = new Map([...setup.settings, ...tree]);
    const isAsWritten =
      whole.size === group.provide?.tree.size &&
      [...whole.keys()].every((path) => group.provide?.tree.has(path));
    return isAsWritten ? group.provide : { tree: whole };
  };
  const [publicFolder, wholeFolder] = [folderOf(visible), folderOf(setup.tests)];

  return {
    checks,
    howItRuns:
      solution &&
      `${count(tests.length, "test")} of ${framework.title}, ${group.limits.seconds ?? context.assignment.limits.seconds} s each, such as: ${framework.tryIt(tests[0] as UnitTest, await labFilesOf(solution, setup))}`,
    studentKeys: { testList: tests.filter(isShown), select: undefined, secret: undefined },
    studentPart: {
      files: new Map([...setup.settings, ...visible]),
      checks: checks.filter((_, at) => isShown(tests[at] as UnitTest)).map(({ name }) => name),
      secretPaths: guarded,
    },
    passesAll: ({ program }) =>
      withSuite(program, setup, async (open) => {
        const outcomes = await runSuite(tests, open, true);
        return tests.every((test) =>
          hasPassed(outcomes.get(test) ?? { isUnreported: true }, test.weight),
        );
      }),
    async run({ program }) {
      const { open, outcomes } = await withSuite(program, setup, async (open) => ({
        open,
        outcomes: await runSuite(tests, open),
      }));
      const judged = tests.map((test) =>
        judgeOutcome(
          test,
          outcomes.get(test) as TestOutcome,
          // A line of a secret file is never quoted.
          { ...open.lab, tree: partOf(open.lab.tree, (path) => !secret.includes(path)) },
          (guarded.has(test.file) && !test.visibility) || secret.length > 0,
        ),
      );
      const watched = await watchTests(
        tests.filter((_, at) => judged[at]?.status === "passed"),
        program,
        setup,
      );
      return tests.map((test, at) => {
        const { verdict, instrument } = watched.get(test) ?? {};
        const result = verdict
          ? resultOf(test.name, verdict.status, verdict.cause)
          : (judged[at] as CheckResult);
        const repeat = hasFailed(result) ? repeatOf(test, open, instrument) : undefined;
        const log = verdict?.fault ? faultLog(verdict.fault) : result.log;
        return { ...result, ...checks[at], log, repeat };
      });
    },
  };
}

/** Where some tests carry points, one that carries none is worth none, as on Gradescope. */
function checksOf(tests: UnitTest[], group: Group, { warn }: CheckContext): KnownCheck[] {
  const unweighted = tests.filter(({ weight }) => weight === undefined);
  const hasWeights = tests.some(({ weight }) => weight);
  if (hasWeights && unweighted.length > 0 && !group.weights)
    warn(
      `group ${group.name}: other tests have points, so these earn none: ${cut(unweighted.map(({ name }) => name).join(", "), 300)}`,
    );
  return namesOf(tests).map(({ name, aliases }, at) => {
    const { weight = hasWeights ? 0 : 1, visibility, method } = tests[at] as UnitTest;
    return { name, aliases: method ? [...aliases, method] : aliases, weight, visibility };
  });
}

/** Throws, with the line that installs them, if the sandbox lacks any of the framework's tools. */
async function requireNeeds(
  framework: Framework,
  group: Group,
  { assignment, buildOnce }: CheckContext,
): Promise<void> {
  const needs = framework.needs(providedFiles(assignment, group));
  const line = needs
    .map(({ probe }, at) => `(${probe}) > /dev/null 2>&1 || touch lacks-${at}`)
    .join("\n");
  const { made } = await (buildOnce as BuildOnce)(new Map(), line);
  const lacking = needs.filter((_, at) => made.has(`lacks-${at}`));
  if (lacking.length === 0) return;
  throw new MissingTool(
    [
      `${assignment.name} needs ${lacking.map(({ name }) => name).join(" and ")}, which the sandbox does not have. To install it:`,
      `  sudo apt-get install ${[...new Set(lacking.flatMap((need) => need.package ?? []))].join(" ")}`,
      lacking.find(({ advice }) => advice)?.advice ??
        "If it lies outside /usr, name its folder with --toolchain DIR.",
    ].join("\n"),
  );
}
