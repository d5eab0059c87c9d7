// Jest runs with the instructor's configuration. Goldleaf adds only the settings that it leaves out.

import { type Files, fileEntry, filesOf, type Tree } from "@goldleaf/base";
import { driversOf } from "./drivers.ts";
import type { JavaScriptFiles } from "./javascript-files.ts";

export const jestSettings =
  /^(?!(.*\/)?node_modules\/)(.*\/)?(package\.json|jest\.(config|setup)\.\w+|babel\.config\.\w+|\.babelrc(\.\w+)?|\.browserslistrc|\.swcrc|tsconfig\.json)$/;

const babelConfig = "babel.config.cjs";

/**
 * The default configuration is recognised by its text, because in the students' copy it is one of the
 * provided files.
 */
const isDefaultBabel = (bytes?: Buffer) => bytes?.includes("Goldleaf's default configuration");

function readSettings(given: Files) {
  const manifest = manifestIn(given);
  const names = [...given.keys()].filter((path) => !path.includes("/"));
  // A configuration may be a program, so only its text is searched.
  const text = [
    JSON.stringify(manifest.jest),
    ...names.filter((name) => name.startsWith("jest.config.")).map((name) => given.get(name)),
  ]
    .join("\n")
    .replace(/^\s*\/\/.*/gm, "");
  const hasBabel =
    manifest.babel !== undefined ||
    names.some(
      (name) => /^(babel\.config|\.babelrc)\b/.test(name) && !isDefaultBabel(given.get(name)),
    );
  const namesTransform = /\bpreset\b|\btransform["']?\s*:(?!\s*\{\s*\})/.test(text);
  const hasTransform = hasBabel || namesTransform;
  return {
    hasConfig: names.some((name) => /^(package\.json$|jest\.config\.)/.test(name)),
    namesTransform,
    hasTransform,
    choosesFiles: /\btest(Match|Regex)\b/.test(text),
    runsModulesNatively:
      JSON.stringify(manifest.scripts ?? "").includes("--experimental-vm-modules") ||
      (manifest.type === "module" && !hasTransform),
  };
}

function manifestIn(given: Files): Record<string, unknown> {
  try {
    return Object(JSON.parse(`${given.get("package.json")}`));
  } catch {
    // Jest itself names the mistake in a package.json that is there.
    return {};
  }
}

/** A student's code may name its own files through `imports` in package.json, as with `require("#ops")`. */
export function withOwnImports(submitted: Tree, given: Tree): Tree {
  const [theirs, ours] = [submitted, given].map((tree) => manifestIn(filesOf(tree)));
  if (theirs?.imports === undefined) return new Map();
  const imports = { ...Object(theirs.imports), ...Object(ours?.imports) };
  return new Map([["package.json", fileEntry(JSON.stringify({ ...ours, imports }))]]);
}

/** Jest cannot load an ES module without a configuration. `given` has all the instructor's files. */
export function withDefaultBabel(provided: Tree, given: Files): Tree {
  if (readSettings(given).hasTransform) return provided;
  const config = driversOf("jest").get(`.goldleaf/${babelConfig}`);
  return config ? new Map([...provided, [babelConfig, config]]) : provided;
}

/** Whether both Jest 29 and Jest 30 treat a file with this name as a test file. */
export const isNamedForJest = (path: string): boolean =>
  /(^|\/)(__tests__\/.*|(.*\.)?(spec|test))\.[jt]sx?$/.test(path);

/** How Jest is started, in the same way for grading, for the plain command and for a student. */
export function jestOptions(tree: Tree, { given, forJest, declaresTests }: JavaScriptFiles) {
  const { hasConfig, namesTransform, choosesFiles, runsModulesNatively } = readSettings(given);
  const hasOtherNames =
    !choosesFiles && forJest.some((path) => declaresTests(path) && !isNamedForJest(path));
  const hasMjs = [...filesOf(tree).keys()].some((path) => /^(?!node_modules\/).*\.mjs$/.test(path));
  return {
    /** The files to give to Jest, which leaves out those that its configuration does not match. */
    files: hasOtherNames
      ? forJest.filter((path) => declaresTests(path) || isNamedForJest(path))
      : forJest,
    flags: [
      ...(hasConfig ? [] : ["--config={}"]),
      ...(hasOtherNames ? ["--testMatch=**/*"] : []),
      ...(hasMjs && !namesTransform
        ? [String.raw`--transform={"\\.m?[jt]sx?$":"babel-jest"}`]
        : []),
    ],
    nodeOptions: runsModulesNatively ? ["--experimental-vm-modules"] : [],
    usesDefaultBabel: isDefaultBabel(given.get(babelConfig)),
  };
}
