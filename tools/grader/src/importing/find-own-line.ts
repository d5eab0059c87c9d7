// Finds the line with which a course runs its tests: in a workflow, as a target of make, or as a script.
import { posix } from "node:path";
import { type Tree, textOf } from "@goldleaf/base";
import { quote } from "shlex";
import { parse } from "yaml";
import { makefileNames } from "./names.ts";
import { commandsIn, isBuild, isInstall, withPython3 } from "./shell-lines.ts";

export interface OwnLine {
  name: string;
  line: string;
  /** The files that the line starts, which students must not replace. */
  scripts: string[];
  /** The Makefile's target, if it is one. */
  target?: string;
}

export const ownLineOf = (tree: Tree): OwnLine | undefined =>
  workflowLine(tree) ?? makeTarget(tree) ?? testScript(tree);

const startsTests =
  /^(\S+=\S* )*(make\b.*\b(test|check)s?\b|(python3? -m )?(py\.?test|unittest)\b|(npm|yarn) (run )?test|(npx )?jest|node --test|cargo test|go test|ctest|(\.\/)?(mvnw?|gradlew?)\b.*\b(test|verify|check)\b|((ba)?sh |python3? |\.\/)\S*(test|grade|check)\S*)/;

/** The steps of a workflow that build the code and start its tests. Those that download or install are left out. */
function workflowLine(tree: Tree): OwnLine | undefined {
  for (const path of [...tree.keys()].filter((one) =>
    /^\.github\/workflows\/.*\.ya?ml$/.test(one),
  )) {
    const steps = stepsIn(textOf(tree, path)).map((run) =>
      commandsIn(run).filter((one) => !isInstall(one)),
    );
    const isTesting = (commands: string[]) => commands.some((one) => startsTests.test(one));
    const kept = steps
      .slice(0, steps.findLastIndex(isTesting) + 1)
      .filter((commands) => isTesting(commands) || commands.every(isBuild))
      .flat();
    // Only GitHub can fill in its own expressions.
    if (kept.length === 0 || kept.some((one) => one.includes("${{"))) continue;
    const line = withPython3(kept.join(" && ")).replace(
      /(^|&& )py\.?test\b/g,
      "$1python3 -m pytest",
    );
    const scripts = [...tree.keys()].filter((one) =>
      line
        .split(/\s+/)
        .some((word) => posix.normalize(word) === one && startsTests.test(`./${one}`)),
    );
    return { name: `\`${line}\` of ${path}`, line, scripts };
  }
  return undefined;
}

function stepsIn(text: string): string[] {
  try {
    const jobs: { steps?: { run?: unknown }[] }[] = Object.values(parse(text).jobs);
    return jobs.flatMap(({ steps = [] }) =>
      steps.flatMap(({ run }) => (typeof run === "string" ? run : [])),
    );
  } catch {
    return [];
  }
}

function makeTarget(tree: Tree): OwnLine | undefined {
  const makefile = makefileNames.find((name) => tree.has(name));
  const target = ["test", "check", "tests", "grade"].find((name) =>
    new RegExp(`^${name}\\s*:(?!=)`, "m").test(textOf(tree, makefile ?? "")),
  );
  if (makefile === undefined || target === undefined) return undefined;
  // With -B, a student's file with the name of a target does not count as that target's result.
  return {
    name: `\`make ${target}\``,
    line: `make -B ${target}`,
    scripts: [makefile],
    target,
  };
}

function testScript(tree: Tree): OwnLine | undefined {
  const script = [...tree.keys()].find((path) =>
    /^(tests?\/)?(run[_-]?)?(all[_-]?)?(tests?|grade|check|autograde)r?\.sh$/i.test(path),
  );
  return script ? { name: script, line: `bash ${quote(script)}`, scripts: [script] } : undefined;
}
