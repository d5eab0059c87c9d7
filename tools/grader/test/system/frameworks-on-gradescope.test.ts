// Each framework through the Gradescope export, on a submission of each kind.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder } from "../helpers.ts";
import { autograder } from "./autograder.ts";
import { catch3Folder, labFiles, labs, needLab, said, scores } from "./labs.ts";

const filesIn = (prefix, files) =>
  Object.fromEntries(
    Object.entries(files)
      .filter(([path]) => path.startsWith(prefix))
      .map(([path, text]) => [path.slice(prefix.length), text]),
  );

test.for(Object.keys(labs))("%s on Gradescope", { timeout: 600_000 }, async (name, context) => {
  const flags = needLab(context, name);
  const files = labFiles(name);
  // conda-forge's Catch2, which stands in for the image's own, needs the C++ library beside it.
  if (name === "catch3")
    files["hw/assignment.yaml"] +=
      "\nenv: { LDLIBS: -L/usr/local/lib, LD_RUN_PATH: /usr/local/lib }\n";
  const { root, run, results, mounts } = await autograder(context, folder(files), "hw", ...flags);
  if (name === "catch3")
    mounts.push(
      ...["--ro-bind", join(catch3Folder, "include/catch2"), "/usr/include/catch2"],
      ...["--ro-bind", join(catch3Folder, "lib"), "/usr/local/lib"],
    );
  expect((await run("run_autograder", {}, ["--prepare"])).stderr).toBe("");

  // What the image's build has compiled and run is not done again for a submission.
  const cached = () => readdirSync(join(root, "source/cache/goldleaf/runs"));
  const prepared = cached();
  expect((await results(filesIn("hw/solution/", files))).score).toBe(3);
  // Go builds the solution with an extra step that lists its files, so a submission's build is new.
  if (name !== "go") expect(cached()).toEqual(prepared);

  for (const [student, score] of Object.entries(scores)) {
    const result = await results(filesIn(`class/${student}/`, files));
    expect(result.score, student).toBe(score);
    expect(JSON.stringify(result), student).toMatch(said[student] ?? /passed/);
  }
});
