// Finds the command with which the course grades itself. Nothing here runs it.
import { posix } from "node:path";
import { below, fileEntry, partOf, type Tree, under } from "@goldleaf/base";
import { autolabDriverIn } from "./autolab.ts";
import { classroomGrader } from "./classroom-grader.ts";
import { ownLineOf } from "./find-own-line.ts";
import type { Course, OwnGrader } from "./plan.ts";

export function ownGraderOf(course: Course): OwnGrader | undefined {
  const own = ownLineOf(course.tree);
  return (
    classroomGrader(course) ??
    gradescopeGrader(course.tree) ??
    autolabGrader(course.tree) ??
    (own && { ...own, layOut: (submitted) => new Map([...course.tree, ...submitted]) })
  );
}

function autolabGrader(tree: Tree): OwnGrader | undefined {
  const driver = autolabDriverIn(tree);
  return (
    driver && {
      name: `Autolab's driver ${driver.path}`,
      line: driver.line,
      layOut: (submitted) => new Map([...driver.folder, ...submitted]),
      scoreIn({ stdout }) {
        const [, scores] = /"scores"\s*:\s*\{([^}]*)\}.*\s*$/.exec(`${stdout}`) ?? [];
        return scores
          ?.match(/(?<=:\s*"?)-?[\d.]+/g)
          ?.reduce((sum, score) => sum + Number(score), 0);
      },
    }
  );
}

/** The sandbox has no /autograder, so that path is changed to one in the working folder. */
function gradescopeGrader(tree: Tree): OwnGrader | undefined {
  const script = [...tree.keys()].find((path) => /^([^/]+\/)?run_autograder$/.test(path));
  if (script === undefined) return undefined;
  const source = script.includes("/") ? below(tree, posix.dirname(script)) : tree;
  const line = `cd autograder && mkdir -p results submission && chmod +x source/run_autograder &&
grep -rlIZ /autograder source | xargs -0r sed -i "s|/autograder\\\\b|$PWD|g" && source/run_autograder >&2
cat results/results.json`;
  return {
    name: "run_autograder",
    line,
    layOut: (submitted) =>
      new Map([
        ...under(
          "autograder/source",
          partOf(source, (path) => !submitted.has(path)),
        ),
        ...under("autograder/submission", submitted),
        ["autograder/submission_metadata.json", fileEntry("{}")],
      ]),
    scoreIn({ stdout }) {
      try {
        const { score, tests = [] }: { score?: number; tests?: { score?: number }[] } = JSON.parse(
          `${stdout}`,
        );
        return Number(score ?? tests.reduce((sum, test) => sum + Number(test.score ?? 0), 0));
      } catch {
        return undefined;
      }
    },
  };
}
