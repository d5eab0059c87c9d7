// Finds the line with which a course runs its tests: in a workflow, as a target of make, or as a script.
import { posix } from "node:path";
import { type Tree, textOf } from "@goldleaf/base";
import { quote } from "shlex";
import { parse } from "yaml";
import { isTestPath } from "#intake";
import { languageOf, namesIn } from "#languages";
import { makefileNames } from "./names.ts";
import { commandsIn, isBuild, isInstall, withPython3 } from "./shell-lines.ts";

export interface OwnLine {
  name: string;
  line: string;
  /** The files that the line starts, which students must not replace. */
  scripts: string[];
  /** The Makefile's targets, if the line is those. */
  targets?: string[];
  /** Other targets that look like tests, and that the line does not reach. */
  unused?: string[];
}

export function ownLineOf(tree: Tree): OwnLine | undefined {
  const own = workflowLine(tree) ?? makeTargets(tree) ?? testScript(tree);
  if (own === undefined) return undefined;
  const words = wordsOfFailure(tree, own);
  return words.length > 0 ? { ...own, line: failingAsItSays(own.line, words) } : own;
}

/** The spellings of "fail" and "failed" with which the grader may report a test and still exit with 0. */
function wordsOfFailure(tree: Tree, own: OwnLine): string[] {
  const paths = [...tree.keys()];
  const printedBy = (code: string) => code.match(printing)?.join("\n") ?? "";
  const scripts = [
    ...own.scripts,
    ...makefileNames,
    ...paths.filter((path) => path.endsWith(".sh")),
  ]
    .map((path) => textOf(tree, path).replace(/^\s*#.*/gm, ""))
    .join("\n");
  const drivers = paths
    .filter((path) => isTestPath(path) && languageOf(path))
    .map((path) => textOf(tree, path));
  const ofScripts = /fail/i.test(printedBy(scripts)) ? scripts.match(/fail(ed)?\b/gi) : [];
  // A driver that can end with a bad status may print the word in passing, so only its capitals count.
  const ofDrivers = drivers.flatMap(
    (code) =>
      printedBy(code).match(canEndBadly.test(code) ? /FAIL(ED)?\b/g : /fail(ed)?\b/gi) ?? [],
  );
  return [...new Set([...(ofScripts ?? []), ...ofDrivers])];
}

const printing = /\b(echo|f?printf?|println|puts|cout|console\.log)\b.*/g;
const canEndBadly =
  /\b(return|exit)[ (]+([1-9]|EXIT_FAILURE|!*\w*(fail|error|pass))|\bassert|\babort\(/i;

/** Matches a count such as "0 failed" or "failed: 0", but not "test 0 failed" or "FAIL 02_negative". */
const noFailures = String.raw`(^[^a-z0-9]*|[,;:(|] *|(passed|and|[.!/-]) )0 ([a-z]+ ){0,2}fail|fail(ed +|(ed)? *[:=] *)0\.?([^a-z0-9._-]|$)|^[^a-z0-9]+fail 0$`;

/**
 * Many scripts print "FAIL" for a test and still exit with 0, so the output is searched for the `words` that
 * the script prints. The codes of colours are removed first.
 */
const failingAsItSays = (line: string, words: string[]) =>
  String.raw`(export MAKEFLAGS=-s; ${line}) > .log 2>&1; status=$?; cat .log; [ $status = 0 ] && ! sed 's/.\[[0-9;]*m//g' .log | grep -wE '${words.join("|")}' | grep -qivE '${noFailures}'`;

const startsTests =
  /^(\S+=\S* )*(make\b.*\b(test\w*|checks?)\b|(python3? -m )?(py\.?test|unittest)\b|(npm|yarn) (run )?test|(npx )?jest|node --test|cargo test|go test|ctest|(\.\/)?(mvnw?|gradlew?)\b.*\b(test|verify|check)\b|((ba)?sh |python3? |\.\/)\S*(test|grade|check)\S*)/;

function workflowLine(tree: Tree): OwnLine | undefined {
  const workflows = [...tree.keys()]
    .filter((path) => /^\.github\/workflows\/.*\.ya?ml$/.test(path))
    .map((path) => ({ path, commands: testingCommands(textOf(tree, path)).join(" && ") }))
    // Only GitHub can fill in its own expressions.
    .filter(({ commands }) => commands !== "" && !commands.includes("${{"));
  if (workflows.length === 0) return undefined;
  const all = [...new Set(workflows.map(({ commands }) => commands))].join(" && ");
  const line = withPython3(all).replace(/(^|&& )py\.?test\b/g, "$1python3 -m pytest");
  const words = line.split(/\s+/).map(posix.normalize);
  const scripts = [...tree.keys()].filter(
    (path) => words.includes(path) && startsTests.test(`./${path}`),
  );
  return {
    name: `\`${line}\` of ${workflows.map(({ path }) => path).join(" and ")}`,
    line,
    scripts,
  };
}

/** The commands of a workflow that build the code and start its tests, without downloads and installs. */
function testingCommands(workflow: string): string[] {
  const steps = stepsIn(workflow).map((run) =>
    commandsIn(run).filter((command) => !isInstall(command)),
  );
  const isTesting = (commands: string[]) => commands.some((command) => startsTests.test(command));
  return steps
    .slice(0, steps.findLastIndex(isTesting) + 1)
    .filter((commands) => isTesting(commands) || commands.every(isBuild))
    .flat();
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

function makeTargets(tree: Tree): OwnLine | undefined {
  const makefile = makefileNames.find((name) => tree.has(name));
  const rules = textOf(tree, makefile ?? "").replace(/^(\.PHONY\b|#).*/gm, "");
  const named = [
    ...new Set(namesIn(rules, /^((?:run[_-]?|all[_-]?)?(?:test|check|grade)[\w-]*)\s*:(?!=)/gm)),
  ];
  // A target that is mentioned again, for example as another target's dependency, is only a part of the
  // test run.
  const isPart = (name: string) =>
    rules.split(/[^\w.-]+/).filter((word) => word === name).length > 1;
  const usual = named.filter((name) =>
    /^(run[_-]?|all[_-]?)?(tests?|check|grade)([_-]?all)?$/.test(name),
  );
  const outermost = usual.filter((name) => !isPart(name) || /^(test|check)$/.test(name));
  const targets = [outermost, usual, named.filter((name) => !isPart(name))].find(
    (some) => some.length > 0,
  );
  if (makefile === undefined || targets === undefined) return undefined;
  return {
    name: `\`make ${targets.join(" ")}\``,
    // With -B, a student's file with the name of a target does not count as that target's result.
    line: `make -B ${targets.join(" ")}`,
    scripts: [makefile],
    targets,
    unused: named.filter((name) => !targets.includes(name) && !isPart(name)),
  };
}

function testScript(tree: Tree): OwnLine | undefined {
  const script = [...tree.keys()].find((path) =>
    /^(tests?\/)?(run[_-]?)?(all[_-]?)?(tests?|grade|check|autograde)r?\.sh$/i.test(path),
  );
  return script ? { name: script, line: `bash ${quote(script)}`, scripts: [script] } : undefined;
}
