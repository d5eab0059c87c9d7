// The Gradescope export, set up and run for real in an image as old as Gradescope's default.
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { folder, grade, need, needContainers, write } from "../helpers.ts";
import { labFiles, needLab } from "./labs.ts";

/** Each lab builds an image of its own, so all of them are run only with GOLDLEAF_ALL_LABS=1. */
const names = process.env.GOLDLEAF_ALL_LABS
  ? ["junit5", "junit4", "pytest", "unittest", "googletest", "catch2", "jest"]
  : ["junit5"];

test.for(names)(
  "setup.sh and run_autograder grade the %s lab on Debian 11",
  { timeout: 900_000 },
  async (name, context) => {
    needContainers(context);
    needLab(context, name);
    need(context, "unzip");
    const cwd = folder(labFiles(name));
    await grade(cwd, ["export", "gradescope", "hw", "--out", "a.zip"]);
    await execa("unzip", ["-q", "a.zip", "-d", "build"], { cwd });
    write(cwd, {
      Containerfile: `FROM ${process.env.GOLDLEAF_OLD_IMAGE}\nCOPY build /autograder/source\nRUN /autograder/source/setup.sh\n`,
    });
    const tag = `localhost/goldleaf-test-gradescope-${name}`;
    onTestFinished(() => execa("podman", ["rmi", tag], { reject: false }), 60_000);
    await execa("podman", ["build", "--layers=false", "--tag", tag, cwd], { stdout: "ignore" });

    async function scoreOf(student) {
      const line =
        "cd /autograder; cp -R /given submission; echo {} > submission_metadata.json; source/run_autograder && cat results/results.json";
      const given = `--volume=${join(cwd, "class", student)}:/given:ro`;
      const { stdout } = await execa("podman", [
        "run",
        "--rm",
        "--network=none",
        given,
        tag,
        "sh",
        "-c",
        line,
      ]);
      return JSON.parse(stdout).score;
    }
    expect([await scoreOf("right"), await scoreOf("wrong"), await scoreOf("exits")]).toEqual([
      3, 2, 2,
    ]);
  },
);
