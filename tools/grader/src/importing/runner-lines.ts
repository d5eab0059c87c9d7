// Recognises a line that only starts a framework of unit tests, such as `./gradlew test --tests CalcTest`.
import type { Tree } from "@goldleaf/base";
import { textOf } from "@goldleaf/base";
import { plainWords } from "./shell-lines.ts";

export interface Runner {
  /** The framework's name. */
  tests: string;
  /** Empty if it runs every test. */
  select: string[];
}

/** The words after the runner's own, in which an option is followed by its value. Undefined if one is not understood. */
type Reader = (rest: string, tree: Tree) => string[] | undefined;

const wordsIn = (text: string) => text.split("\0").filter(Boolean);
const allOf = (parts: (string | undefined)[]) =>
  parts.includes(undefined) ? undefined : (parts as string[]);
const isOption = (word: string) => word.startsWith("-");

/** A class is written with or without its package. */
const javaName = (name: string) =>
  name.replace("#", ".").replace(/^(\*\.|([a-z]\w*\.)+)(?=[A-Z])/, "");

function pathIn(tree: Tree, word: string): string | undefined {
  const path = word.replace(/^\.\//, "").replace(/\/$/, "");
  const [file = ""] = path.split("::");
  return tree.has(file) || [...tree.keys()].some((one) => one.startsWith(`${file}/`))
    ? path
    : undefined;
}

const pytest: Reader = (rest, tree) => {
  const [, keyword] = /\0-k\0([^\0]*)/.exec(rest) ?? [];
  const words = wordsIn(rest.replace(/\0-k\0[^\0]*/, "")).filter(
    (word) =>
      !/^(\.|-[vqsx]+|-r\w+|--(tb|color|capture)=\w+|--verbose|--no-header|--disable-warnings)$/.test(
        word,
      ),
  );
  const paths = allOf(words.map((word) => pathIn(tree, word)));
  if (keyword === undefined || paths === undefined) return paths;
  return /^\w+$/.test(keyword)
    ? (paths.length > 0 ? paths : [""]).map((path) => `${path}*${keyword}*`)
    : undefined;
};

const unittest: Reader = (rest, tree) => {
  const words = wordsIn(rest).filter((word) => !/^(discover|-[vbsf])$/.test(word));
  return allOf(
    words.map((word) => {
      const parts = word.split(".");
      const ids = parts.map((_, at) =>
        [`${parts.slice(0, at + 1).join("/")}.py`, ...parts.slice(at + 1)].join("::"),
      );
      return [word, ...ids].map((one) => pathIn(tree, one)).find(Boolean);
    }),
  );
};

/** Jest takes any part of a file's path. */
const node: Reader = (rest) => {
  const [, name] = /\0(?:-t|--testNamePattern)\0([^\0]*)/.exec(rest) ?? [];
  const files = wordsIn(rest.replace(/\0(-t|--testNamePattern)\0[^\0]*/, "")).filter(
    (word) => !/^--(verbose|ci|silent|runInBand|watchAll=false)?$/.test(word),
  );
  if (files.some(isOption) || /[^\w -]/.test(name ?? "")) return undefined;
  return (files.length > 0 || name === undefined ? files : [""]).map((file) =>
    `*${file.replace(/^\.\//, "")}*${name ? `${name.replaceAll(" ", "*")}*` : ""}`.replace(
      "**",
      "*",
    ),
  );
};

const readers: [start: RegExp, tests: string, read: Reader][] = [
  [/^(python3? -m )?py\.?test(-3)?(?= |$)/, "pytest", pytest],
  [/^python3? -m unittest/, "unittest", unittest],
  [
    /^((ba)?sh )?(\.\/)?gradlew?( clean| -\S+)* test/,
    "junit",
    (rest) =>
      allOf(
        wordsIn(rest.replace(/\0--tests[\0=]/g, "\0="))
          .filter((word) => !isOption(word))
          .map((word) => (word.startsWith("=") ? javaName(word.slice(1)) : undefined)),
      ),
  ],
  [
    /^(\.\/)?mvnw?(?=.* test( |$))/,
    "junit",
    (rest) =>
      allOf(
        (/-Dtest=([^\0]*)/.exec(rest)?.[1]?.split(",") ?? []).map((name) =>
          /[+!]/.test(name) ? undefined : javaName(name),
        ),
      ),
  ],
  [/^((npx|yarn|(corepack )?pnpm) )?jest(?= |$)/, "jest", node],
  [/^node --test/, "node", node],
  [
    /^cargo test/,
    "cargo",
    (rest) => {
      const [, file] = /\0--test\0([^\0]*)/.exec(rest) ?? [];
      const [name, other] = wordsIn(rest.replace(/\0--test\0[^\0]*/, "")).filter(
        (word) => !/^(--|-q|--(quiet|verbose|release|nocapture|exact))$/.test(word),
      );
      if (other || isOption(name ?? "")) return undefined;
      const pattern = name && (rest.includes("--exact") ? name : `*${name}*`);
      return file ? [`tests/${file}.rs${pattern ? `::${pattern}` : ""}`] : pattern ? [pattern] : [];
    },
  ],
  [
    /^go test/,
    "go",
    (rest) => {
      const [, name] = /\0-run[\0=]([^\0]*)/.exec(rest) ?? [];
      const others = wordsIn(rest.replace(/\0-run[\0=][^\0]*/, "")).filter(
        (word) => !/^(-v|\.|\.\/\.\.\.)$/.test(word),
      );
      if (others.length > 0 || !/^\^?[\w/]*\$?$/.test(name ?? "")) return undefined;
      return name ? [`*${name}*`.replace(/\*\^|\$\*/g, "")] : [];
    },
  ],
];

export function runnerOf(line: string, tree: Tree): Runner | undefined {
  const [, script = "test", more = ""] =
    /^(?:npm|yarn) (?:t|test|run (\S+))(?= |$)(.*)/.exec(line) ?? [];
  const ofScript = /^(npm|yarn) /.test(line) ? scriptsOf(tree)[script] : undefined;
  const words = plainWords(ofScript ? ofScript + more : line) ?? [];
  for (const [start, tests, read] of readers) {
    const own = start.exec(words.join(" "))?.[0].split(" ").length;
    const select = own && read(["", ...words.slice(own)].join("\0"), tree);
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
