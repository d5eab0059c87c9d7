// Imports an Otter assignment, from its master notebook or from the autograder that Otter made of it.
import { below, cut, decodeOutput, partOf, type Tree, textOf, under } from "@goldleaf/base";
import { hasSucceeded, helperLimits, type Sandbox } from "@goldleaf/sandbox";
import { quote } from "shlex";
import { shellJob } from "#build";
import { cellsOfNotebook } from "#languages";
import { pathsOfVersions } from "./course.ts";
import { refusal, sandboxWith, toolAsReferee } from "./other-tools.ts";
import type { Course, Importer, Plan } from "./plan.ts";

const isNotebook = (path: string) => /^[^/]+\.ipynb$/.test(path);

export const otter: Importer = async (course, machine) => {
  const { tree, place } = course;
  const masters = [...tree.keys()].filter(
    (path) => isNotebook(path) && /"(# |`{3}\\n)?BEGIN QUESTION/.test(textOf(tree, path)),
  );
  const sign = masters[0] ?? [...tree.keys()].find((path) => isOttersFile(tree, path));
  if (sign === undefined) return undefined;
  const graded = `${place} is graded by Otter, as ${sign} shows`;
  const sandbox = await sandboxWith("otter", graded, machine);
  if (masters.length > 1)
    throw refusal(
      `${place} has several master notebooks. Put one in a folder of its own: ${masters.join(", ")}.`,
    );
  if (masters[0]) return fromMaster(masters[0], course, sandbox);
  if (!tree.has("run_otter.py"))
    throw refusal(
      `${graded}. Give --from the folder of the master notebook, or the autograder's zip.`,
    );
  const notebook = pathsOfVersions(course).find(isNotebook);
  if (notebook === undefined)
    throw refusal(`${graded}. Name the solution's notebook with --solution PATH.`);
  return planOf(notebook, tree);
};

const isOttersFile = (tree: Tree, path: string) =>
  /\.otter$|(^|\/)otter_config\.json$/.test(path) ||
  (/\.(ipynb|py)$/.test(path) && /\botter\.Notebook\(|^OK_FORMAT = /m.test(textOf(tree, path)));

async function fromMaster(master: string, { tree }: Course, sandbox: Sandbox): Promise<Plan> {
  const line = `otter assign --no-pdfs --no-run-tests ${quote(master)} made &&
python3 -m zipfile -e made/autograder/*autograder*.zip made/unpacked`;
  const workspace = sandbox.open({ tree, scripts: {} });
  const job = { ...shellJob(line, helperLimits), changes: true, keepsEnd: true };
  const outcome = await workspace.run(job).finally(() => workspace.close());
  if (!hasSucceeded(outcome)) {
    const said = decodeOutput(outcome.stdout).trim().split("\n").at(-1) ?? "";
    throw refusal(`\`otter assign\` fails on ${master}: ${cut(said, 300)}`);
  }
  const made = (dir: string) => below(outcome.files, `made/${dir}`);
  const solution = partOf(made("autograder"), (path) => path === master);
  const plan = planOf(master, made("unpacked"));
  const points = pointsByHand(textOf(tree, master));
  if (points > 0) plan.groups.push({ keys: { name: "by hand", points, manual: true } });
  return {
    ...plan,
    versions: [
      { place: master, tree: solution, namedAs: "solution" },
      {
        place: "the students' version that Otter makes",
        tree: made("student"),
        namedAs: "starter",
      },
    ],
  };
}

function planOf(notebook: string, autograder: Tree): Plan {
  const line = `(cd otter-autograder && python3 -m zipfile -c ../autograder.zip *) && otter run -a autograder.zip ${quote(notebook)} && cp results.json {results}`;
  const files = new Map(under("otter-autograder", autograder));
  const keys = { name: "otter", points: 100, tests: line, provide: "tests", hidden: true as const };
  return {
    origin: "an assignment for Otter",
    submission: { files: [notebook] },
    // "Public Tests" only repeats what the other results say.
    groups: [
      {
        keys: { ...keys, weights: { "Public Tests": 0 }, limits: { seconds: 300 } },
        takesPointsOfTests: true,
      },
    ],
    files: new Map(under("tests", files)),
    work: new Map(),
    own: toolAsReferee("Otter", line, files),
    notes: [
      "Otter itself runs the tests, so they have no decoys. The group is hidden until you publish with --release, because it holds the hidden tests too.",
    ],
    notCarried: [],
  };
}

function pointsByHand(master: string): number {
  return cellsOfNotebook(master)
    .filter(({ text }) => text.includes("BEGIN QUESTION") && /^manual: *true/im.test(text))
    .reduce((sum, { text }) => sum + Number(/^points: *([\d.]+)/m.exec(text)?.[1] ?? 1), 0);
}
