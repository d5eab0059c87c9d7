// The instructor's settings for pytest, and the options that both the driver and the plain command give it.

import { posix } from "node:path";
import { filesOf } from "@goldleaf/base";
import { join as joinWords } from "shlex";
import type { ProjectFiles } from "./framework.ts";

/** The files in which pytest looks for settings, in order, each with the section that it must have. */
const sections: [name: string, section: RegExp][] = [
  ["pytest.toml", /^/],
  [".pytest.toml", /^/],
  ["pytest.ini", /^/],
  [".pytest.ini", /^/],
  ["pyproject.toml", /^\s*(\[\s*tool\.|(tool\.)?(?=pytest\.))pytest\b/m],
  ["tox.ini", /^\[pytest\]/m],
  ["setup.cfg", /^\[tool:pytest\]/m],
];

export interface PytestSettings {
  path: string;
  text: string;
}

/** pytest looks in the folder that holds all the tests, and then in each folder above that. */
export function settingsOf(project: ProjectFiles): PytestSettings | undefined {
  const files = filesOf(project.tree);
  const tests = likelyFiles(project);
  for (let folder = posix.dirname(tests[0] ?? "."); ; folder = posix.dirname(folder)) {
    const holdsAll = folder === "." || tests.every((test) => test.startsWith(`${folder}/`));
    for (const [name, section] of holdsAll ? sections : []) {
      const path = posix.join(folder, name);
      const text = project.own.has(path) ? undefined : files.get(path)?.toString();
      if (text !== undefined && section.test(text)) return { path, text };
    }
    if (folder === ".") return undefined;
  }
}

/** An older pytest would silently ignore these settings. */
export const needsPytest9 = ({ path, text }: PytestSettings): boolean =>
  path.endsWith("pytest.toml") ||
  (path.endsWith(".toml") && /^\[tool\.pytest\]\s*\n\s*(?!ini_options)\w/m.test(text));

const hasUsualName = (path: string) => /(^|\/)test_[^/]*\.py$|_test\.py$/.test(path);

export const looksLikeTests = (path: string, code: string): boolean =>
  hasUsualName(path) || (/(?<!conftest)\.py$/.test(path) && /^\s*(async )?def test/m.test(code));

export function likelyFiles({ tree, testFiles }: ProjectFiles): string[] {
  const files = filesOf(tree);
  return testFiles.filter((path) => looksLikeTests(path, `${files.get(path)}`));
}

/** The folders that pytest does not look into unless it is told to. */
const passedOver = /(^|\/)(\.[^/]+|build|dist|venv|node_modules|[^/]+\.egg)\//;

/** Unless the instructor says which files hold tests, they may have any name and be in any folder. */
export function optionsOf(project: ProjectFiles): string[] {
  const { path = "/dev/null", text = "" } = settingsOf(project) ?? {};
  const likely = likelyFiles(project);
  const unusual = likely.filter((file) => !hasUsualName(file));
  const unlessSet = (key: string, value: string) =>
    new RegExp(`^[^#;\\n]*\\b${key}\\b`, "m").test(text) ? [] : ["-o", `${key}=${value}`];
  return [
    ...["-c", path, "--rootdir=.", "--confcutdir=.", "--continue-on-collection-errors"],
    // This plugin shuffles the tests as soon as it is installed.
    ...["-p", "no:randomly"],
    ...(unusual.length > 0
      ? unlessSet("python_files", `test_*.py *_test.py ${joinWords(unusual)}`)
      : []),
    ...(likely.some((file) => passedOver.test(file)) ? unlessSet("norecursedirs", "") : []),
  ];
}
