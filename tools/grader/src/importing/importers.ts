import { count, cut, GraderError } from "@goldleaf/base";
import type { Sandbox } from "@goldleaf/sandbox";
import { classroom } from "./classroom.ts";
import { isSource } from "./course.ts";
import { gradescope } from "./gradescope.ts";
import { ostep } from "./ostep.ts";
import { plainCode } from "./plain-code.ts";
import type { Course, Plan } from "./plan.ts";
import { problemPackage } from "./problem-packages/importer.ts";
import { project } from "./project.ts";

/** The first that fits is used. */
const importers = [problemPackage, classroom, gradescope, ostep, project, plainCode];

/** Throws, with what was found, if the course is of no known kind. */
export async function planFor(course: Course, sandbox: Sandbox): Promise<Plan> {
  for (const importer of importers) {
    const plan = await importer(course, sandbox);
    if (plan === undefined) continue;
    if (
      plan.language === undefined &&
      plan.groups.some(({ keys }) => keys.cases) &&
      plan.submission === undefined
    )
      throw new GraderError(
        `${course.place} has ${plan.origin.replace("code with ", "")}, but no code. Name yours with --solution PATH, or say what students write with --language`,
      );
    return plan;
  }
  const paths = [...course.tree.keys()].filter((path) => !path.startsWith("."));
  const found = [
    ...course.versions.map(({ place }) => place),
    ...paths.filter(isSource),
    ...paths.filter((path) => !isSource(path)),
  ];
  const isCheck50 = course.tree.has(".cs50.yml") || course.tree.has(".cs50.yaml");
  throw new GraderError(
    [
      `${course.place} holds no tests that can be imported. It has ${found.length === 0 ? "no file" : `${cut(found.slice(0, 12).join(", "), 300)}${found.length > 12 ? `, and ${count(found.length - 12, "other file")}` : ""}`}.`,
      isCheck50 ? "check50's checks are a program, which Goldleaf does not read." : "",
      "--from takes unit tests, pairs of files such as 1.in and 1.out, numbered tests such as 1.run, a Gradescope autograder on unit tests, a GitHub Classroom repository or a problem package.",
      "Give it the folder of one assignment, or start from a sample with --language in its place.",
    ]
      .filter(Boolean)
      .join("\n"),
  );
}
