// Recognises a line that only starts a framework of unit tests, such as `./gradlew test --tests CalcTest`.
import { parseArgs } from "node:util";
import type { Tree } from "@goldleaf/base";
import { textOf } from "@goldleaf/base";
import { isTestPath } from "#intake";
import { plainWords, withoutInstalls } from "./shell-lines.ts";

export interface Runner {
  /** The framework's name. */
  tests: string;
  /** Empty if it runs every test. */
  select: string[];
}

/** Reads the words after the runner's own. Undefined if one is not understood. */
type Reader = (words: string[], tree: Tree) => string[] | undefined;

const allOf = (parts: (string | undefined)[]) =>
  parts.includes(undefined) ? undefined : (parts as string[]);

/**
 * `valued` names the options that take a value, and `isHarmless` matches those that do not change which tests
 * run. Returns undefined if there is any other option.
 */
function readOptions(args: string[], valued: string[], isHarmless: RegExp) {
  const options = Object.fromEntries(valued.map((name) => [name, { type: "string" } as const]));
  const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true });
  const given = tokens.filter((token) => token.kind === "option");
  if (given.some(({ name }) => !valued.includes(name) && !isHarmless.test(name))) return undefined;
  const valuesOf = (...names: string[]) =>
    given.flatMap(({ name, value }) => (names.includes(name) ? (value ?? "") : []));
  return { positionals, valuesOf };
}

/** A class is written with or without its package. */
const javaName = (name: string) =>
  name.replace("#", ".").replace(/^(\*\.|([a-z]\w*\.)+)(?=[A-Z])/, "");

function pathIn(tree: Tree, word: string): string | undefined {
  const path = word.replace(/^\.\//, "").replace(/\/$/, "");
  const [file = ""] = path.split("::");
  return tree.has(file) || [...tree.keys()].some((other) => other.startsWith(`${file}/`))
    ? path
    : undefined;
}

/**
 * pytest and Jest ignore letter case in a filter, and `select` does not. So a filter becomes a `select`
 * only if the tests' paths, and the `names` in them, always spell it in the same way.
 */
function hasOneSpelling(filter: string, tree: Tree, names: RegExp): boolean {
  const text = [...tree.keys()]
    .filter(isTestPath)
    .flatMap((path) => [path, ...(textOf(tree, path).match(names) ?? [])])
    .join("\n");
  return (text.match(new RegExp(filter, "gi")) ?? []).every((found) => found === filter);
}

const pytest: Reader = (words, tree) => {
  const harmless = /^([vqsx]|verbose|no-header|disable-warnings)$/;
  const read = readOptions(words, ["k", "r", "tb", "color", "capture"], harmless);
  if (read === undefined) return undefined;
  const keyword = read.valuesOf("k").at(-1);
  const named = read.positionals.filter((word) => word !== ".");
  const paths = allOf(named.map((word) => pathIn(tree, word)));
  if (keyword === undefined || paths === undefined) return paths;
  return /^\w+$/.test(keyword) &&
    hasOneSpelling(keyword, tree, /^\s*(?:async )?(?:def|class) \w+/gm)
    ? (paths.length > 0 ? paths : [""]).map((path) => `${path}*${keyword}*`)
    : undefined;
};

const unittest: Reader = (words, tree) => {
  const named = readOptions(words, [], /^[vbsf]$/)?.positionals;
  const idOf = (word: string) => {
    const parts = word.split(".");
    const ids = parts.map((_, at) =>
      [`${parts.slice(0, at + 1).join("/")}.py`, ...parts.slice(at + 1)].join("::"),
    );
    return [word, ...ids].map((id) => pathIn(tree, id)).find(Boolean);
  };
  return named && allOf(named.filter((word) => word !== "discover").map(idOf));
};

/** Jest takes any part of a file's path. */
const node: Reader = (words, tree) => {
  const args = words.filter((word) => word !== "--");
  const read = readOptions(
    args,
    ["t", "testNamePattern"],
    /^(verbose|ci|silent|runInBand|watchAll)$/,
  );
  const name = read?.valuesOf("t", "testNamePattern").at(-1);
  if (read === undefined || /[^\w -]/.test(name ?? "")) return undefined;
  if (name && !hasOneSpelling(name, tree, /\b(?:describe|test|it)\b\S*\(.*/g)) return undefined;
  // A space may also stand between a suite's name and a test's, which `select` writes differently.
  if (name?.includes(" ") && ![...tree.keys()].some((path) => textOf(tree, path).includes(name)))
    return undefined;
  const files = read.positionals;
  return (files.length > 0 || name === undefined ? files : [""]).map((file) =>
    `*${file.replace(/^\.\//, "")}*${name ? `${name}*` : ""}`.replace("**", "*"),
  );
};

const gradle: Reader = (words) => {
  const harmless =
    /^([idqsS]|info|debug|quiet|stacktrace|offline|continue|(no-)?daemon|rerun(-tasks)?)$/;
  const read = readOptions(words, ["tests", "console", "warning-mode"], harmless);
  const tasks = read?.positionals.filter((task) => !/^clean(Test)?$/.test(task));
  return tasks?.join() === "test" ? read?.valuesOf("tests").map(javaName) : undefined;
};

const maven: Reader = (words) => {
  const harmless =
    /^(clean|compile|test|pom\.xml|-[BeqoUVf]|-ntp|--(batch-mode|quiet|offline|file|no-transfer-progress)|-D(test|style\.color|(surefire\.)?failIfNo\w+)=.*)$/;
  if (!words.every((word) => harmless.test(word))) return undefined;
  const named = words.findLast((word) => word.startsWith("-Dtest="))?.slice("-Dtest=".length);
  return allOf(
    (named?.split(",") ?? []).map((name) => (/[+!]/.test(name) ? undefined : javaName(name))),
  );
};

const cargo: Reader = (words) => {
  const args = words.filter((word) => word !== "--");
  const read = readOptions(args, ["test"], /^(q|quiet|verbose|release|nocapture|exact)$/);
  if (read === undefined) return undefined;
  const [[file, otherFile], [name, other]] = [read.valuesOf("test"), read.positionals];
  if (other || otherFile) return undefined;
  const pattern = name && (words.includes("--exact") ? name : `*${name}*`);
  return file ? [`tests/${file}.rs${pattern ? `::${pattern}` : ""}`] : pattern ? [pattern] : [];
};

const go: Reader = (words) => {
  // Go writes its long options with one dash.
  const read = readOptions(
    words.map((word) => word.replace(/^-(?=\w\w)/, "--")),
    ["run"],
    /^v$/,
  );
  const name = read?.valuesOf("run").at(-1);
  const isWhole = read?.positionals.every((word) => word === "." || word === "./...");
  if (!isWhole || !/^\^?[\w/]*\$?$/.test(name ?? "")) return undefined;
  return name ? [`*${name}*`.replace(/\*\^|\$\*/g, "")] : [];
};

const readers: [start: RegExp, tests: string, read: Reader][] = [
  [/^(python3? -m )?py\.?test(-3)?(?= |$)/, "pytest", pytest],
  [/^python3? -m unittest(?= |$)/, "unittest", unittest],
  [/^((ba)?sh )?(\.\/)?gradlew?(?= )/, "junit", gradle],
  [/^(\.\/)?mvnw?(?= (.* )?test( |$))/, "junit", maven],
  [/^((npx|yarn|(corepack )?pnpm) )?jest(?= |$)/, "jest", node],
  [/^node --test(?= |$)/, "node", node],
  [/^cargo test(?= |$)/, "cargo", cargo],
  [/^go test(?= |$)/, "go", go],
];

const startsScript = /^(?:npm (?:t|test|run (\S+))|yarn (?:run )?(\S+))(?= |$)(.*)/;

export function runnerOf(given: string, tree: Tree): Runner | undefined {
  // Goldleaf installs the course's packages itself, so `npm ci && npm test` is just `npm test`.
  const line = withoutInstalls(given);
  const [matched, ofNpm, ofYarn, more = ""] = startsScript.exec(line) ?? [];
  const script = matched && scriptsOf(tree)[ofNpm ?? ofYarn ?? "test"];
  const words = plainWords(script ? script + more : line) ?? [];
  for (const [start, tests, read] of readers) {
    const own = start.exec(words.join(" "))?.[0].split(" ").length;
    const select = own && read(words.slice(own), tree);
    if (select) return { tests, select };
  }
  return undefined;
}

function scriptsOf(tree: Tree): Record<string, string | undefined> {
  try {
    return JSON.parse(textOf(tree, "package.json")).scripts ?? {};
  } catch {
    return {};
  }
}
