import { filesOf } from "../base/tree.ts";
import type { Language } from "./language.ts";
import { missingIn, namesIn } from "./logs.ts";
import { framesIn } from "./own-frames.ts";
import { pythonTracer } from "./python-tracer.ts";

/** Any other module that is not found is more likely to be one that the student had to write. */
const wellKnownModules =
  /No module named '?(?<name>pytest|hypothesis|gradescope_utils|coverage|flake8|pylint|pycodestyle|pyflakes|mypy|black|ruff|numpy|pandas|scipy|matplotlib|sklearn|sympy|networkx|requests|PIL)\b/g;

export const python: Language = {
  sources: /\.py$/i,
  interpreter: "python3",
  // With a fixed hash seed, a set is printed in the same order in every run.
  env: { PYTHONHASHSEED: "0" },
  dependsOnEnv: (source) =>
    [...filesOf(source)].some(
      ([path, bytes]) => path.endsWith(".py") && /set\(|hash\(|[=(] ?\{[^:}]+\}/.test(`${bytes}`),
    ),
  unsettle: (round) => ({ PYTHONHASHSEED: `${round}` }),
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
  readNotFound: (output) =>
    namesIn(output, /No module named '?([\w.]+)/g).map((name) => `${name.replaceAll(".", "/")}.py`),
  encodingError: /SyntaxError: (Non-UTF-8|\(unicode error\) 'utf-8')|source code .*null bytes/,
  recorder: pythonTracer,
  packages: { python3: "python3", python: "python-is-python3" },
};
