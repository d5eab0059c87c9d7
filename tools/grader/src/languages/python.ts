import { filesOf } from "@goldleaf/base";
import { quote } from "shlex";
import { scriptToRun } from "./entry-point.ts";
import type { Language } from "./language.ts";
import { missingIn, namesIn } from "./logs.ts";
import { moduleFileOf } from "./notebook-loader.ts";
import { codeOfNotebook } from "./notebooks.ts";
import { framesIn } from "./own-frames.ts";
import { explainShadowedModule } from "./python-shadowing.ts";

/** Any other module that is not found is more likely to be one that the student had to write. */
const wellKnownModules =
  /No module named '?(?<name>pytest|hypothesis|gradescope_utils|coverage|flake8|pylint|pycodestyle|pyflakes|mypy|black|ruff|numpy|pandas|scipy|matplotlib|sklearn|sympy|networkx|requests|PIL)\b/g;

export const python: Language = {
  name: "python",
  title: "Python",
  endings: [".py", ".py3"],
  otherEndings: [".ipynb"],
  defaults: {
    mainFile: "main.py",
    run: "python3 main.py",
    commandsFor(files) {
      const main = scriptToRun(files, /\.(py|ipynb)$/, /__name__ *== *.__main__/);
      return main === undefined ? undefined : { run: `python3 ${quote(moduleFileOf(main))}` };
    },
    ignore: ["__pycache__", "venv", ".venv"],
    seconds: 4,
    codes: ["python3", "python"],
  },
  // A virtual environment that is switched on holds the packages that the instructor means.
  findToolchain: `python=$(command -v python3) && [ -f "\${python%/bin/*}/pyvenv.cfg" ] &&
python3 -c 'import sys; print(sys.prefix); print(sys.base_prefix)'`,
  generatedFolders: [
    ".ipynb_checkpoints",
    "__pycache__",
    "__pypackages__",
    "venv",
    ".venv",
    "site-packages",
    "dist-packages",
  ],
  cacheFolder: "__pycache__",
  environmentMarkers: ["pyvenv.cfg", "conda-meta"],
  usualTools: ["python3"],
  importsByStem: true,
  modulesUsed: (code) =>
    (code.match(/^[ \t]*(from|import)\b[^\n(#]*(\([^)]{0,2000}\))?/gm) ?? []).flatMap(
      (line) => line.match(/\w+/g) ?? [],
    ),
  codeIn: codeOfNotebook,
  folderModule: "__init__",
  manifests: ["pyproject.toml"],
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
  howToExit:
    "Look for a `sys.exit` or an `exit` with a number or a text, and let the program end without it.",
  errorAdvice: [
    [
      /\b(Syntax|Indentation|Tab)Error/,
      "Python cannot read this line, so none of the file ran. Check its brackets, quotes, colon and indent, and those of the line before.",
    ],
    [
      /\bIndexError/,
      "An index is past the end. A list of n items has the indexes 0 to n - 1, and an empty one has none.",
    ],
    [/\bKeyError/, "The dictionary does not have that key. Test for it with `in` first."],
    [/\bZeroDivisionError/, "The right side of a `/` or a `%` is 0 here. Treat that case apart."],
    [
      /\b(Name|UnboundLocal)Error/,
      "The name has no value at this point. Check its spelling, and that it is set before this line on every path.",
    ],
    [
      /ValueError: invalid literal for int.*: '-?\d*\.\d+'/,
      "That number has a decimal point, so `int()` cannot read it. Use `float()`.",
    ],
    [
      /ValueError: (invalid literal|could not convert)/,
      "That text is not one number. If a line holds several, split it first.",
    ],
    [
      /\bEOFError/,
      "The program asks for more input than there is. Count its calls of `input()` against the lines of the input.",
    ],
    [
      /\bRecursionError/,
      "A function keeps calling itself. Check that it has a base case, and that each call comes closer to it.",
    ],
    [
      /['"]NoneType['"]/,
      "A value is `None` here. Look for a function that does not `return` its result on every path.",
    ],
    [
      /TypeError: (can only concatenate str \(not "(int|float)"\)|(unsupported operand|'[<>]=?' not supported)(?=.*'str')(?=.*'(int|float)'))/,
      "A text meets a number here. `int()` turns a text into a number, and `str()` does the reverse. What `input()` gives is always a text.",
    ],
  ],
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
    // This is the form in which faulthandler lists the stack of a crash or a hang.
    const dumped = framesIn(
      output,
      /^ {2}File "(?<file>.*)", line (?<line>\d+) in (?:(?<name>\w+)|<)/gm,
    );
    if (dumped.length > 0) return dumped;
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
  explain: explainShadowedModule,
  absentPackage: /No module named '(\w+)'/g,
  readMissing: (output) => [
    ...missingIn(output, "library", wellKnownModules),
    ...missingIn(output, "library", /python[\d.]*: No module named (?<name>\w+)/g).map(
      (missing) => ({
        ...missing,
        mayBeOwn: true,
      }),
    ),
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
  missingName: [
    /ImportError: cannot import name '(?<name>\w+)' from '(?<owner>[\w.]+)'/,
    /AttributeError: (?:module |type object )?'(?<owner>[\w.]+)'(?: object)? has no attribute '(?<name>\w+)'/,
    /NameError: name '(?<name>\w+)' is not defined/,
  ],
  wrongSignature: [
    /TypeError: (?:\w+\.)?(?<name>\w+)\(\) (?:takes|missing \d+ required|got an unexpected keyword|got multiple values)/,
  ],
  splitAssertion: (message) => ({
    // The first line is followed by a diff, which a headline cannot hold.
    headline: message.split("\n")[0] as string,
    // A student cannot follow pytest's advice to run it with -v.
    log: message.replace(
      /\n *(Use -v to get (more|the full) diff|\.{3}Full output truncated.*)/g,
      "",
    ),
  }),
  noInput: /EOFError: EOF when reading a line|reading from stdin while output is captured/,
  packages: {
    python3: "python3",
    python: "python-is-python3",
    ...Object.fromEntries(
      ["pytest", "pycodestyle", "pyflakes", "coverage", "mypy", "flake8"].map((name) => [
        name,
        `python3-${name}`,
      ]),
    ),
    pylint: "pylint",
  },
};
