// Finds a course's unit tests, their framework and the files that they need.

import { posix } from "node:path";
import { count, cut, filesOf, partOf, type Tree, textOf, under } from "@goldleaf/base";
import { dataNotInStarter, isHiddenPath, joinTests, openPart, type TestFiles } from "#disclosure";
import { isTestPath } from "#intake";
import { isGeneratedFolder, isLibraryName, languageOf, namesFile } from "#languages";
import { type Framework, frameworkNamed, frameworks } from "#unit-tests";
import { isSource } from "./course.ts";
import { isDocument, roleByName } from "./names.ts";
import type { Course, Plan, PlannedGroup } from "./plan.ts";

export interface UnitTests extends TestFiles {
  framework: Framework;
  /** The test files that students must not see. */
  hidden: string[];
  /** The tests' data and helpers that the starter lacks. */
  hiddenData?: string[];
  /** The solution's test files that are ignored, because they differ from the course's own copies. */
  passedOver?: string[];
}

/**
 * Finds the tests in the course's own folder, or else in its versions. In the second case, the starter
 * shows which tests are public.
 */
export function findUnitTests(
  { tree, versions }: Pick<Course, "tree" | "versions">,
  named?: string,
): UnitTests | undefined {
  const [inSolution, inStarter] = ["solution", "starter"].map((role) => {
    const version = versions.find(({ namedAs }) => namedAs === role);
    return version && testsIn(version.tree, named);
  });
  const own = testsIn(tree, named);
  const found =
    own ??
    inSolution ??
    inStarter ??
    versions.map((version) => testsIn(version.tree, named)).find(Boolean);
  if (found === undefined) return undefined;
  const hasStarter =
    versions.some(({ namedAs }) => namedAs === "starter") || [...tree.keys()].some(isSource);
  const open = own ?? inStarter ?? (hasStarter ? { testFiles: [], tree: new Map() } : undefined);
  const joined =
    open && inSolution?.framework === found.framework
      ? joinTests(open, inSolution, own ? "open" : "solution")
      : { ...found, hidden: [] as string[] };
  const starter = inStarter && versions.find(({ namedAs }) => namedAs === "starter");
  const helpers = [...joined.tree.keys()].filter(
    (path) =>
      isAmongTests(path) && !joined.testFiles.includes(path) && !isSettingOf(found.framework, path),
  );
  const { data, readers = [] } = starter ? dataNotInStarter(joined, helpers, starter.tree) : {};
  const hidden = [
    ...readers,
    ...joined.hidden,
    ...(own ? notInStarter(own, inStarter, { tree, versions }) : []),
  ];
  return {
    ...joined,
    framework: found.framework,
    hiddenData: data,
    hidden: joined.testFiles.filter((path) => isHiddenPath(path) || hidden.includes(path)),
  };
}

/**
 * The tests in the course's own folder that the starter shows to be hidden. A starter with no tests shows
 * that only if the course's own folder is the solution.
 */
function notInStarter(
  own: Omit<UnitTests, "hidden">,
  inStarter: Omit<UnitTests, "hidden"> | undefined,
  { tree, versions }: Pick<Course, "tree" | "versions">,
): string[] {
  if (inStarter?.framework === own.framework) return joinTests(inStarter, own, "solution").hidden;
  const roles = versions.map(({ namedAs }) => namedAs);
  const isSolution =
    roles.includes("starter") &&
    !roles.includes("solution") &&
    [...workBeside(tree, own.tree).keys()].some(isSource);
  return isSolution ? own.testFiles : [];
}

function testsIn(tree: Tree, named: string | undefined): Omit<UnitTests, "hidden"> | undefined {
  // A folder called gtest may hold the course's tests, or a copy of GoogleTest with tests of its own.
  const libraries = [...tree.keys()].flatMap(
    (path) =>
      /^([^/]+\/).*\bgtest\.h$|^((?:vendor|third[_-]?party)\/)/
        .exec(path)
        ?.slice(1)
        .find(Boolean) ?? [],
  );
  const isOfLibrary = (path: string) =>
    libraries.some(
      (dir) =>
        path.startsWith(dir) && (!isTestPath(`${dir}x`) || /\/(google|g)(test|mock)\b/.test(path)),
    );
  const candidates = [...tree.keys()].filter(
    (path) => languageOf(path) && !path.startsWith(".") && !isOfLibrary(path) && isAmongTests(path),
  );
  const filesFor = (framework: Framework) =>
    candidates.filter((path) => framework.looksLikeTests?.(path, textOf(tree, path)));
  const [most] = frameworks
    .filter((framework) => filesFor(framework).length > 0)
    .sort((a, b) => filesFor(b).length - filesFor(a).length);
  const framework = frameworkNamed(
    named ??
      (most?.language === "python"
        ? pythonFramework(filesFor(most).map((path) => textOf(tree, path)))
        : most?.name),
  );
  const testFiles = framework ? filesFor(framework) : [];
  if (framework === undefined || testFiles.length === 0) return undefined;

  const code = testFiles.map((path) => textOf(tree, path)).join("\n");
  // Babel has a file of settings whose name starts with a dot.
  const isDotFile = (path: string) => /^(\.(?!cargo|babelrc)|gradle\/)/.test(path);
  const belongs = (path: string) =>
    (isAmongTests(path) && !isOfLibrary(path)) ||
    path.endsWith(".jar") ||
    (path.split("/").some(isLibraryName) &&
      (!path.includes("/") || /vendor/.test(path) || namesFile(code, path))) ||
    isSettingOf(framework, path) ||
    (!languageOf(path) &&
      !isDocument(path) &&
      code.includes(posix.basename(path)) &&
      posix.extname(path) !== "");
  return {
    framework,
    testFiles,
    tree: partOf(tree, (path) => !isDotFile(path) && Boolean(belongs(path))),
  };
}

const isSettingOf = (framework: Framework, path: string) =>
  (framework.settings?.test(path) && !framework.compiles) ||
  (framework.setsAside?.test(path) && !path.split("/").some(isGeneratedFolder));

const isAmongTests = (path: string) =>
  isTestPath(path) ||
  /(^|\/)(g?tests?[_-]\w+|\w*[_-]tests?|gtests?|unittests?|testdata)\/|gtests?\.\w+$/i.test(path);

/** pytest can run unittest's tests too, but it must be installed. So it is chosen only if it is needed. */
function pythonFramework(codes: string[]): string {
  const hasBareTests = codes.some(
    (code) => /^(async )?def test/m.test(code) || !/^class \w+\(.*Test/m.test(code),
  );
  const usesPytest = codes.some(
    (code) => /\bpytest\./.test(code) && !code.includes("gradescope_utils"),
  );
  return hasBareTests || usesPytest ? "pytest" : "unittest";
}

/** The files that look like a solution. The tests may compare a student's code with them. */
export const secretsIn = (tree: Tree, testFiles: string[]): string[] =>
  [...tree.keys()].filter(
    (path) =>
      isSource(path) &&
      !testFiles.includes(path) &&
      path.split("/").some((name) => roleByName(name) === "solution"),
  );

export const testMark =
  /^\s*((async )?def test|@(Parameterized)?Test\b|TEST\w*\s*\(|(test|it)\s*\(|#\[test\]|func Test)/gm;
const skipMark =
  /^\s*(@(Disabled|Ignore)\b|@\w+(\.mark)?\.skip\(|#\[ignore|x(test|it|describe)\s*\(|(test|it|describe)\.skip\s*\(|TEST\w*\(.*DISABLED_)/gm;

/** Makes a group of the visible tests and one of the hidden tests, if there are any, each with its folder. */
export function unitTestGroups(
  tests: UnitTests,
  keys: object = {},
): Pick<Plan, "groups" | "files" | "notCarried"> {
  const { framework, testFiles, hidden, tree } = tests;
  const visible = testFiles.filter((path) => !hidden.includes(path));
  const parts = [
    {
      name: "tests",
      own: visible,
      part: partOf(openPart(tests, hidden), (path) => !tests.hiddenData?.includes(path)),
    },
    { name: "hidden-tests", own: hidden, part: partOf(tree, (path) => !visible.includes(path)) },
  ].filter(({ own }) => own.length > 0);
  const planned = parts.map(({ name, own, part }) => {
    const isHidden = own === hidden;
    const secret = isHidden ? [] : secretsIn(part, own);
    const code = own.map((path) => textOf(tree, path)).join("\n");
    const group: PlannedGroup = {
      keys: {
        name,
        points: pointsIn(code),
        tests: framework.name,
        provide: name,
        ...(isHidden && { hidden: true }),
        ...(secret.length > 0 && { secret }),
        ...keys,
      },
      takesPointsOfTests: true,
    };
    return { group, files: under(name, part) };
  });
  return {
    groups: planned.map(({ group }) => group),
    files: new Map(planned.flatMap(({ files }) => files)),
    notCarried: [
      ...skippedIn(tests),
      ...notRunIn(tests),
      ...(hidden.length === 0 && tests.hiddenData?.length
        ? [
            `The starter lacks ${cut(tests.hiddenData.join(", "), 300)}, and no test seems to read that, so it was left out. If a test does, put both in a hidden group's \`provide\`.`,
          ]
        : []),
      ...(tests.passedOver ?? []).map(
        (path) =>
          `The solution's ${path} differs from the course's own copy, and was left out. If it has more tests, put it in a hidden group's \`provide\`.`,
      ),
    ],
  };
}

/** Names the scripts among the tests' files that look like tests too, but that nothing will start. */
function notRunIn({ tree, testFiles, framework }: UnitTests): string[] {
  const code = testFiles.map((path) => textOf(tree, path)).join("\n");
  const isOtherTest = (path: string) =>
    /(^|\/)(test[_-]\w+|\w+[_-]tests?)\.(sh|exp)$|\.bats$/.test(path) ||
    frameworks.some(
      (other) =>
        other.language !== framework.language && other.looksLikeTests?.(path, textOf(tree, path)),
    );
  return [...tree.keys()]
    .filter(
      (path) => isOtherTest(path) && !/(^|\/)(run|all)[_-]/.test(path) && !namesFile(code, path),
    )
    .map(
      (path) =>
        `${path} looks like a test, but ${framework.title} does not run it. If it should count, add a group whose \`command\` starts it.`,
    );
}

const skipCall =
  /\b(assume(True|False|That|NotNull)|(?<!mark\.)pytest\.skip|skipTest|GTEST_SKIP|t\.Skip\w*)\(/;

export function skippedIn({ tree, testFiles }: UnitTests): string[] {
  return testFiles.flatMap((path) => {
    const skipped = textOf(tree, path).match(skipMark)?.length;
    const [, macro] =
      /^# *if(?:def | defined *\(?)(\w+)\)?\s*\n\s*TEST/m.exec(textOf(tree, path)) ?? [];
    return [
      ...(macro
        ? [
            `${path} has tests that exist only with ${macro}. If those should count, write \`env: { CXXFLAGS: -D${macro} }\`.`,
          ]
        : []),
      ...(skipped
        ? [
            `${path} marks ${count(skipped, "test")} as skipped, which earn nothing. Take the marks off in the copy under DIR, if those should count.`,
          ]
        : []),
      ...(skipCall.test(textOf(tree, path))
        ? [
            `A test in ${path} can skip itself. That fails a student if it runs with the solution, so leave any optional part out of the solution.`,
          ]
        : []),
    ];
  });
}

/** The points that the tests give themselves, or else 1 for each. */
function pointsIn(code: string): number {
  const weights = [
    ...code.matchAll(
      /^\s*@(?:(?:weight|partial_credit)\(\s*([\d.]+)|GradedTest\b(?:.*max_score\s*=\s*([\d.]+))?)/gm,
    ),
  ];
  const sum = weights.reduce(
    (total, [, weight, maxScore]) => total + Number(weight ?? maxScore ?? 1),
    0,
  );
  return Math.round(sum * 100) / 100 || (code.match(testMark)?.length ?? 1);
}

/** The course's code without its tests, plus the files that say how it is built. */
export function workBeside(tree: Tree, tests: Tree, framework?: Framework): Tree {
  const sources = partOf(
    tree,
    (path) =>
      isSource(path) &&
      !tests.has(path) &&
      !isAmongTests(path) &&
      !/(^|\/)(setup|noxfile)\.py$|\.config\.[cm]?js$/.test(path),
  );
  const code = [...filesOf(sources).values()].join("\n");
  const isNeeded = (path: string) =>
    !tests.has(path) &&
    (framework?.settings?.test(path) ||
      /^(Cargo\.toml|go\.mod|package\.json)$/.test(path) ||
      (!isDocument(path) && !languageOf(path) && code.includes(`${posix.basename(path)}"`)));
  return partOf(tree, (path) => sources.has(path) || Boolean(isNeeded(path)));
}
