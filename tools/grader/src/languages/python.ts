import { filesOf } from "@goldleaf/base";
import type { Language } from "./language.ts";
import { missingIn, namesIn } from "./logs.ts";
import { framesIn } from "./own-frames.ts";

/** Any other module that is not found is more likely to be one that the student had to write. */
const wellKnownModules =
  /No module named '?(?<name>pytest|hypothesis|gradescope_utils|coverage|flake8|pylint|pycodestyle|pyflakes|mypy|black|ruff|numpy|pandas|scipy|matplotlib|sklearn|sympy|networkx|requests|PIL)\b/g;

export const python: Language = {
  name: "python",
  title: "Python",
  endings: [".py", ".py3"],
  defaults: {
    mainFile: "main.py",
    run: "python3 main.py",
    ignore: ["__pycache__", "venv", ".venv"],
    seconds: 4,
    codes: ["python3", "python"],
  },
  generatedFolders: [
    "__pycache__",
    "__pypackages__",
    "venv",
    ".venv",
    "site-packages",
    "dist-packages",
  ],
  cacheFolder: "__pycache__",
  environmentMarkers: ["pyvenv.cfg", "conda-meta"],
  importsByStem: true,
  modulesUsed: (code) =>
    (code.match(/^[ \t]*(from|import)\b[^\n(#]*(\([^)]{0,2000}\))?/gm) ?? []).flatMap(
      (line) => line.match(/\w+/g) ?? [],
    ),
  folderModule: "__init__",
  loadParser: async () => (await import("@lezer/python")).parser,
  envToUnbuffer: { PYTHONUNBUFFERED: "1" },
  interpreter: "python3",
  // With a fixed hash seed, a set is printed in the same order in every run.
  env: { PYTHONHASHSEED: "0" },
  dependsOnEnv: (source) =>
    [...filesOf(source)].some(
      ([path, bytes]) => path.endsWith(".py") && /set\(|hash\(|[=(] ?\{[^:}]+\}/.test(`${bytes}`),
    ),
  envToExposeRandomness: (round) => ({ PYTHONHASHSEED: `${round}` }),
  readError(stderr) {
    const unopened = /^\S*python[\d.]*: (can't open file|No module named).*/m.exec(stderr)?.[0];
    if (unopened) return { line: unopened, kind: "broken" };
    // The exception is the first line after the last frame that is not indented.
    const lastFrame = stderr.lastIndexOf('  File "');
    const hasTraceback =
      lastFrame !== -1 && /^ {2}File ".*", line \d+/.test(stderr.slice(lastFrame));
    const line = hasTraceback
      ? /^\S.*/m.exec(stderr.slice(lastFrame))?.[0]
      : /^SyntaxError: (Non-UTF-8|source code).*/m.exec(stderr)?.[0];
    if (line === undefined) return undefined;
    if (line.startsWith("MemoryError")) return { line, kind: "out-of-memory" };
    const isBroken =
      /^(Syntax|Indentation|Tab|Name|Import|ModuleNotFound|NotImplemented)Error\b/.test(line);
    return { line, kind: isBroken ? "broken" : "exception" };
  },
  readStack(output) {
    const last = output.slice(Math.max(0, output.lastIndexOf("Traceback (most recent call last)")));
    const pytestFrame = /^(?<file>\S+\.py):(?<line>\d+):(?: \w*(?:Error|Exception))? ?$/gm;
    return [
      ...framesIn(last, /^ {2}File "(?<file>.*)", line (?<line>\d+)(?:, in (?<name>\w+))?/gm),
      ...framesIn(last, pytestFrame),
    ].reverse();
  },
  interrupt: { signal: "INT" },
  printsCaughtErrors: (source) =>
    [...filesOf(source)].some(
      ([path, bytes]) =>
        path.endsWith(".py") && /(print|format)_exc|\.exception\(|exc_info/.test(`${bytes}`),
    ),
  readMissing: (output) => [
    ...missingIn(output, "library", wellKnownModules),
    ...missingIn(output, "library", /python[\d.]*: No module named (?<name>\w+)/g).map((one) => ({
      ...one,
      mayBeOwn: true,
    })),
    ...missingIn(
      output,
      "tool",
      /in _execute_child\n.*\nFileNotFoundError: .*: '(?<name>[\w+-]+)'/g,
    ),
  ],
  // The place of an error that running code raises is followed by the name of its function.
  readUnparsed: (output) =>
    namesIn(
      output,
      /File "(.*)", line \d+\n(?:.*\n){0,3}?(?:E +)?(?:Syntax|Indentation|Tab)Error: /g,
    ),
  readNotFound: (output) =>
    namesIn(output, /No module named '?([\w.]+)/g).map((name) => `${name.replaceAll(".", "/")}.py`),
  encodingError: /SyntaxError: (Non-UTF-8|\(unicode error\) 'utf-8')|source code .*null bytes/,
  packages: { python3: "python3", python: "python-is-python3" },
};
