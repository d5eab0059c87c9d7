// `grade doctor`: what this machine can do, and the line that fixes each gap.
import { fileEntry, isExpected, reasonOf } from "@goldleaf/base";
import type { Machine } from "@goldleaf/sandbox";
import { explainFailedInstall } from "#environment";
import { withGrader } from "#grading";
import { languages, packageOf } from "#languages";
import type { Assignment } from "#model";
import { prepareClass } from "#workflows";
import { assignmentNamed } from "./assignment.ts";
import { publicSeed } from "./flags.ts";
import { type Invocation, type MachineFlags, withMachine } from "./invocation.ts";
import { printLine } from "./output.ts";
import { describeRefusal } from "./refusals.ts";

const say = (mark: "✓" | "✗" | "-", text: string) =>
  printLine(`${mark} ${text.replaceAll("\n", "\n  ")}`);

export async function run(invocation: Invocation, given: string | undefined, flags: MachineFlags) {
  const assignment = given === undefined ? undefined : assignmentNamed(given);
  const canGrade = await withMachine(invocation, flags, async (machine) => {
    const { bubblewrap, containers, engine } = await machine.sandboxes();
    const usesContainers =
      flags.container || assignment?.image !== undefined || bubblewrap !== undefined;
    const hasSandbox = !usesContainers || engine !== undefined;
    say("✓", `Node ${process.version} on ${process.platform}`);
    if (bubblewrap) say(hasSandbox ? "-" : "✗", bubblewrap);
    else say("✓", "bubblewrap works.");
    if (containers)
      say(
        hasSandbox ? "-" : "✗",
        hasSandbox
          ? `${containers}\nYou need no engine unless an assignment names an image.`
          : containers,
      );
    else say("✓", `${engine} answers.`);
    if (!hasSandbox) return false;
    if (assignment) return checkAssignment(assignment, machine);
    return usesContainers ? tryContainers(machine) : listLanguages(machine);
  });
  const what = assignment ? `A class of ${assignment.name}` : "A class";
  printLine(`\n${what} ${canGrade ? "can be graded here." : "cannot be graded here yet."}`);
  return canGrade ? 0 : 2;
}

/** Does all that `grade class` does before it reads a submission. */
const checkAssignment = (assignment: Assignment, machine: Machine) =>
  orSayWhy(machine, () => {
    const { groups, name, solution } = assignment;
    const plan = { groups, seed: publicSeed, required: { sandbox: true, instruments: true } };
    return withGrader(assignment, machine, plan, async (grader) => {
      await prepareClass(groups, grader);
      const where =
        grader.sandbox.isolation === "container" ? "in a container" : "under bubblewrap";
      say("✓", `${name} has its tools ${where}${solution ? ", and its solution passes" : ""}.`);
    });
  });

const tryContainers = (machine: Machine) =>
  orSayWhy(machine, async () => {
    const files = () => new Map([["install.sh", fileEntry("")]]);
    const trial = {
      name: "a trial",
      files,
      explain: explainFailedInstall,
      assignmentFiles: () => new Map(),
    };
    await machine.inContainers(trial, true);
    say("✓", "Containers work. Goldleaf installs each assignment's tools into an image.");
  });

const listLanguages = (machine: Machine) =>
  orSayWhy(machine, async () => {
    const sandbox = await machine.confined({ isRequired: true, toolchain: [], secrets: [] });
    const tools = [
      ...languages.flatMap(({ title, usualTools }) => (usualTools ? { title, usualTools } : [])),
      { title: "Memory checks", usualTools: ["valgrind"] },
    ];
    const found = await sandbox.findPrograms(
      tools.flatMap(({ usualTools }) => usualTools),
      /$^/,
    );
    for (const { title, usualTools } of tools) {
      const lacking = usualTools.filter((name) => !found.has(name));
      const packages = new Set(lacking.map((name) => packageOf.get(name) ?? name));
      if (lacking.length === 0) say("✓", `${title}: ${usualTools.join(", ")}`);
      else
        say(
          "-",
          `${title}: not among the system's programs. If you need it: sudo apt-get install ${[...packages].join(" ")}`,
        );
    }
  });

/** Matches a clause, a sentence or a line that only sends the reader to this command. */
const pointerToDoctor = /[;,] (and )?see `grade doctor`|\sSee `grade doctor`\.|\n`grade doctor.*/g;

async function orSayWhy(machine: Machine, work: () => Promise<void>): Promise<boolean> {
  try {
    await work();
    return true;
  } catch (error) {
    machine.signal.throwIfAborted();
    if (!isExpected(error)) throw error;
    say("✗", (describeRefusal(error) ?? reasonOf(error)).replace(pointerToDoctor, ""));
    return false;
  }
}
