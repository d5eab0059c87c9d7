import { below, count, cut, GraderError } from "@goldleaf/base";
import type { Machine } from "@goldleaf/sandbox";
import { isHiddenPath } from "#disclosure";
import { frameworkNamed } from "#unit-tests";
import { autolab } from "./autolab.ts";
import { check50 } from "./check50.ts";
import { classroom } from "./classroom.ts";
import { isSource } from "./course.ts";
import { withNodePackages } from "./dependencies.ts";
import { gradescope } from "./gradescope.ts";
import { nbgrader } from "./nbgrader.ts";
import { ok } from "./ok.ts";
import { ostep } from "./ostep.ts";
import { yamlToStartFrom } from "./other-tools.ts";
import { otter } from "./otter.ts";
import { ownLine } from "./own-line.ts";
import { plainCode } from "./plain-code.ts";
import type { Course, Plan } from "./plan.ts";
import { problemPackage } from "./problem-packages/importer.ts";
import { project } from "./project.ts";

/** The first importer that recognizes the course is used. */
const importers = [
  problemPackage,
  nbgrader,
  otter,
  check50,
  ok,
  classroom,
  gradescope,
  autolab,
  ostep,
  project,
  plainCode,
  ownLine,
];

/** Throws, with what was found, if the course is of no known kind. */
export async function planFor(course: Course, machine: Machine): Promise<Plan> {
  for (const importer of importers) {
    const plan = await importer(course, machine);
    if (plan === undefined) continue;
    if (
      plan.language === undefined &&
      plan.groups.some(({ keys }) => keys.cases) &&
      plan.submission === undefined
    )
      throw new GraderError(
        `${course.place} has ${plan.origin.replace("code with ", "")}, but no code. Name yours with --solution PATH, or say what students write with --language`,
      );
    // In Classroom, students have the whole repository, whatever its files are called.
    return withNodePackages(importer === classroom ? plan : withHiddenGraders(plan), course);
  }
  const paths = [...course.tree.keys()].filter((path) => !path.startsWith("."));
  const found = [
    ...course.versions.filter(({ isGiven }) => !isGiven).map(({ place }) => place),
    ...paths.filter(isSource),
    ...paths.filter((path) => !isSource(path)),
  ];
  throw new GraderError(
    [
      `${course.place} holds no tests that can be imported. It has ${found.length === 0 ? "no file" : `${cut(found.slice(0, 12).join(", "), 300)}${found.length > 12 ? `, and ${count(found.length - 12, "other file")}` : ""}`}.`,
      "--from takes unit tests, pairs of files such as 1.in and 1.out, numbered tests such as 1.run, a Gradescope autograder on unit tests, a GitHub Classroom repository, an Autolab lab, a problem package, or a command of the course's own such as `make test`.",
      "Give it the folder of one assignment, or start from a sample with --language in its place.",
      yamlToStartFrom,
    ].join("\n"),
  );
}

/** Hides each group whose shell line has a hidden file to run, since its tests cannot be told apart. */
function withHiddenGraders(plan: Plan): Plan {
  const groups = plan.groups.map((group) => {
    const { tests, provide } = group.keys;
    const isShellLine = tests !== undefined && frameworkNamed(tests) === undefined;
    const paths = isShellLine && provide ? [...below(plan.files, `${provide}`).keys()] : [];
    return paths.some(isHiddenPath)
      ? { ...group, keys: { ...group.keys, hidden: true as const } }
      : group;
  });
  return { ...plan, groups };
}
