import { quote } from "shlex";
import { scriptToRun } from "./entry-point.ts";
import { type Language, memoryVariable } from "./language.ts";
import { missingIn, namesIn } from "./logs.ts";
import { framesIn } from "./own-frames.ts";

/** V8 sizes its heap by the machine's memory, and lets garbage pile up past our limit. */
const script = (path: string) => `heap=$((\${${memoryVariable}:-2048} - 96))
NODE_OPTIONS="--max-old-space-size=$((heap < 16 ? 16 : heap)) $NODE_OPTIONS" exec ${quote(path)} "$@"`;

export const node: Language = {
  name: "node",
  title: "JavaScript",
  endings: [".js"],
  otherEndings: [".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts"],
  defaults: {
    mainFile: "main.js",
    run: "node main.js",
    commandsFor(files) {
      const main = scriptToRun(
        files,
        /\.[cm]?js$/,
        /process\.(stdin|argv)|readline|readFileSync\(0/,
      );
      return main === undefined ? undefined : { run: `node ${quote(main)}` };
    },
    ignore: ["node_modules"],
    seconds: 4,
    codes: ["javascript"],
  },
  generatedFolders: ["node_modules"],
  libraryNames: /^(jquery[-.\d]*|.*\.min)\.js$/i,
  libraryFrame: /[( ]node:/,
  importsByStem: true,
  modulesUsed: (code) => namesIn(code, /["'`]\.[^"'`\n]{0,200}\/([^"'`\n/]+)\/?["'`]/g),
  folderModule: "index",
  manifests: ["package.json"],
  importsFollowLinks: true,
  async loadParser(ending) {
    const { parser } = await import("@lezer/javascript");
    return parser.configure({
      dialect: ending === ".jsx" ? "jsx" : ending.endsWith("ts") ? "ts" : "",
    });
  },
  interpreter: "node",
  wrapper: { names: /^node$/, script },
  howToExit: "Look for a `process.exit` with another number than 0.",
  errorAdvice: [
    [
      /Cannot read propert/,
      "A value is `undefined` or `null` here. Look for an index past the end, or a function that returns nothing.",
    ],
    [
      /Maximum call stack/,
      "A function keeps calling itself. Check that it has a base case, and that each call comes closer to it.",
    ],
  ],
  readError(stderr) {
    const full = /^FATAL ERROR: .*JavaScript heap out of memory/m.exec(stderr)?.[0];
    if (full) return { line: full, kind: "out-of-memory" };
    // Node signs with its version when an uncaught error ends it.
    if (!/^Node\.js v\d+\.\d+\.\d+\s*$/m.test(stderr)) return undefined;
    const line = /^\w*(Error|Exception)\b.*/m.exec(stderr)?.[0] ?? "an uncaught exception";
    const isBroken = /^(Syntax|Reference)Error|Cannot find (module|package)/.test(line);
    return { line, kind: isBroken ? "broken" : "exception" };
  },
  readStack: (output) => [
    ...framesIn(
      output,
      /^\s+at (?:(?:(?<name>[\w.$]+)|.*?) \()?(?:file:\/\/)?(?<file>[^\s():]+):(?<line>\d+):\d+/gm,
    ),
    // A syntax error has no stack, but starts with its place.
    ...framesIn(output, /^(?:file:\/\/)?(?<file>\S+\.[cm]?js):(?<line>\d+)$/gm),
  ],
  interrupt: { signal: "INT", env: { NODE_OPTIONS: "--trace-sigint" } },
  // A student's own module is named by a path.
  absentPackage: /Cannot find (?:module|package) '([@\w][\w/.-]*)'/g,
  readMissing: (output) =>
    missingIn(output, "library", /Cannot find (?:module|package) '(?<name>[@\w][\w/-]*)'/g),
  // The stack of an error that running code throws starts in that code, and not in Node's loader.
  readUnparsed: (output) =>
    namesIn(
      output,
      /(?:file:\/\/)?(\S+\.[cm]?js):\d+\n(?:.*\n){1,4}?.*SyntaxError: .*\n.* at .*\bnode:/g,
    ),
  missingName: [
    /does not provide an export named '(?<name>[\w$]+)'/,
    /Named export '(?<name>[\w$]+)' not found/,
    // Babel writes the call of an imported function as `(0, _calc.total)(1, 2)`.
    /TypeError: (?:\(0 ?, )?(?:\S*\.)?(?<name>[\w$]+)\)? is not a (?:function|constructor)/,
  ],
  readNotFound: (output) =>
    namesIn(output, /Cannot find module '([^'\n]+)'/g).map((name) =>
      /\.\w+$/.test(name) ? name : `${name}.js`,
    ),
};
