// The verbs and their flags. Each verb's code is loaded only when it is called.

import { Command, Option } from "commander";
import { languageNames } from "#languages";
import {
  containerOption,
  minutes,
  seedText,
  toolchainOption,
  wholeNumber,
  withCommonFlags,
  withOutputFlags,
  withPublishFlags,
} from "./flags.ts";
import { version } from "./install.ts";
import type { Invocation } from "./invocation.ts";
import { forgetWarnings } from "./output.ts";

const assignment = [
  "<assignment>",
  "a folder with an assignment.yaml, card-game or animal-game",
] as const;

const examples = (...lines: string[]) =>
  `\nExample${lines.length > 1 ? "s" : ""}:\n${lines.map((line) => `  ${line}`).join("\n")}`;

/** Runs the command line, and returns the exit status. */
export async function runVerb(args: string[], invocation: Invocation): Promise<number> {
  let status = 0;
  forgetWarnings();
  const verb =
    <Args extends unknown[]>(
      load: () => Promise<{ run(invocation: Invocation, ...args: Args): Promise<number> }>,
    ) =>
    async (...given: Args) => {
      status = await (await load()).run(invocation, ...given);
    };

  const grade = new Command("grade")
    .description("Grades programs against golden transcripts. With no command, runs verify.")
    .version(version, "--version")
    .showHelpAfterError("See --help for the usage and an example.")
    .addHelpText("after", examples("grade check card-game my-solution/"))
    .exitOverride();

  withCommonFlags(grade.command("verify"))
    .description("check your solution or reference against the goldens and the groups")
    .argument("[assignment...]", "default: the one in this folder, or else the bundled ones")
    .option("--update", "write the goldens from the reference, and print which changed")
    .addHelpText("after", examples("grade verify", "grade verify hw1 --update"))
    .action(verb(() => import("./verify.ts")));

  withCommonFlags(grade.command("check"))
    .description("grade one submission, and show every group, the hidden ones too")
    .argument(...assignment)
    .argument("[path]", "a folder, a zip or tar archive, or a single file", ".")
    .option("--watch", "check again whenever a file is saved")
    .addHelpText(
      "after",
      examples("grade check card-game", "grade check hw1 hw.zip --group output"),
    )
    .action(verb(() => import("./check.ts")));

  withPublishFlags(withCommonFlags(grade.command("class")))
    .description("grade a whole class, and write grades and feedback")
    .argument(...assignment)
    .argument("<path>", "a folder of submissions, or a learning system's download")
    .requiredOption("--out <dir>", "where the reports go; all but feedback/ is for staff only")
    .option("--add", "add these submissions to an existing --out, and keep the other results")
    .option("--drop-added", "when regrading, leave out the submissions that were added with --add")
    .option(
      "--as-of <time>",
      'for Git clones: grade the last commit before this time, or before "due"',
    )
    .option(
      "--similarity",
      "also write a page of similar submissions (staff only), now and in later runs",
    )
    .option("--no-similarity", "stop writing that page")
    .addHelpText(
      "after",
      examples(
        "grade class card-game submissions.zip --out grades",
        "grade class hw1 submissions.zip --out grades --gradebook canvas.csv --column HW1",
        "grade class hw1 stragglers/ --out grades --add",
      ),
    )
    .action(verb(() => import("./class.ts")));

  grade
    .command("mark")
    .description("read a graded class's code and mark it, in a browser")
    .argument("<dir>", "the folder that `grade class` wrote with --out")
    .option(
      "--port <n>",
      "the port on 127.0.0.1; 0 takes a free one (default: the port used last time, or 4653)",
      wholeNumber(0, 65535),
    )
    .option("--anonymous", "hide the students' names, logins and addresses from every marker")
    .option(
      "--new-address",
      "give the page a new secret, so that its earlier address stops working",
    )
    .option("--rubric <path>", "first add the rubric and comments of another assignment's folder")
    .addHelpText(
      "after",
      examples("grade mark grades", "grade mark hw2-grades --rubric hw1-grades"),
    )
    .action(verb(() => import("./mark.ts")));

  withOutputFlags(withPublishFlags(grade.command("publish")))
    .description("apply the marks to a graded class, and write its grades, feedback and uploads")
    .argument("<dir>", "the folder that `grade class` wrote with --out")
    .addHelpText(
      "after",
      examples("grade publish grades", "grade publish grades --release --gradebook canvas.csv"),
    )
    .action(verb(() => import("./publish.ts")));

  withCommonFlags(grade.command("audit"))
    .description("show which groups catch each known-wrong solution in examples/")
    .option("--save-cases <dir>", "save new cases for the bugs that only a vary group caught")
    .argument(...assignment)
    .addHelpText(
      "after",
      examples("grade audit card-game", "grade audit hw1 --group random --seed 7"),
    )
    .action(verb(() => import("./audit.ts")));

  grade
    .command("new")
    .description("start an assignment")
    .argument("<dir>", "a new or empty folder")
    .addOption(new Option("--language <name>", "what students write in").choices(languageNames))
    .option("--from <path>", "import the assignment that you have, as a folder or an archive")
    .option("--solution <path>", "with --from: your solution, if it lies elsewhere or is not found")
    .option(
      "--starter <path>",
      "with --from: the starter files, if they lie elsewhere or are not found",
    )
    .option("--try <path>", "with --from: grade earlier submissions with both graders, and compare")
    .addOption(toolchainOption())
    .addHelpText(
      "after",
      examples("grade new hw1 --from ~/course/hw1", "grade new hw2 --language python"),
    )
    .action(verb(() => import("./new.ts")));

  grade
    .command("doctor")
    .description("say whether this machine can grade a class, and how to fix each gap")
    .argument("[assignment]", "also install what it needs, and try its solution")
    .addOption(toolchainOption())
    .addOption(containerOption())
    .addHelpText("after", examples("grade doctor", "grade doctor hw1"))
    .action(verb(() => import("./doctor.ts")));

  const exporter = grade
    .command("export")
    .description("pack an assignment for Gradescope or for students")
    .addHelpText("after", examples("grade export student hw1 --out handout"));
  exporter
    .command("gradescope")
    .description("write an autograder zip to upload as it is (staff only)")
    .argument(...assignment)
    .requiredOption("--out <zip>", "the file to write")
    .option("--seed <text>", "the seed for generated inputs (default: a new secret)", seedText)
    .option("--minutes <n>", "the timeout that is set on Gradescope", minutes, 10)
    .addOption(toolchainOption())
    .addOption(containerOption())
    .addHelpText("after", examples("grade export gradescope hw1 --out autograder.zip"))
    .action(verb(() => import("./export-gradescope.ts")));
  exporter
    .command("student")
    .description("write the folder to hand out, with nothing hidden and no solution in it")
    .argument(...assignment)
    .requiredOption("--out <dir>", "a new or empty folder")
    .addOption(toolchainOption())
    .addOption(containerOption())
    .addHelpText("after", examples("grade export student hw1 --out handout"))
    .action(verb(() => import("./export-student.ts")));

  grade
    .command("on-gradescope", { hidden: true })
    .argument("<root>")
    .option("--prepare")
    .action(verb(() => import("./on-gradescope.ts")));

  // Commander's default command is not used, because it would take a mistyped verb for an assignment.
  const hasVerb = /^([^-]|-h$|--help$|--version$)/.test(args[0] ?? "");
  await grade.parseAsync(hasVerb ? args : ["verify", ...args], { from: "user" });
  return status;
}
