import { quote } from "shlex";
import { entryPoint, patternsFor } from "./entry-point.ts";
import { classNameOf, explainPackageLine } from "./java-packages.ts";
import { type Language, memoryVariable } from "./language.ts";
import { missingIn, namesIn } from "./logs.ts";
import { framesIn } from "./own-frames.ts";

/**
 * The JVM sizes its heap by the machine's memory, and lets garbage pile up far past our limit. It
 * also has no currency sign under the locale C. Options of the assignment's own take precedence.
 * JAVA_TOOL_OPTIONS cannot carry ours, because the JVM announces it on stderr.
 */
const script = (path: string) => `given=" $* $JAVA_TOOL_OPTIONS $JDK_JAVA_OPTIONS"
heap=$((\${${memoryVariable}:-2048} * 19 / 20 - 56))
case $given in *" -Xm"* | *RAM*) ;; *) set -- "-Xmx$((heap < 16 ? 16 : heap))m" -XX:NewRatio=8 "$@" ;; esac
case $given in *+Use*GC*) ;; *) set -- -XX:+UseSerialGC "$@" ;; esac
locale=\${LC_ALL:-$LANG}
case $locale in ??_??*) locale=\${locale%%[.@]*} ;; *) locale=en_US ;; esac
case $given in *-Duser.language*) ;; *) set -- "-Duser.language=\${locale%_*}" "-Duser.country=\${locale#*_}" "$@" ;; esac
case $given in *-Dfile.encoding*) ;; *) set -- -Dfile.encoding=UTF-8 "$@" ;; esac
exec ${quote(path)} -XX:-UsePerfData "$@"`;

export const java: Language = {
  name: "java",
  title: "Java",
  endings: [".java"],
  defaults: {
    mainFile: "Main.java",
    build: (sources) => `javac -g -encoding UTF-8 ${sources}`,
    run: "java Main",
    commandsFor(files) {
      const main = entryPoint(files, /\.java$/, /\bvoid\s+main\s*\(/);
      if (main === undefined) return undefined;
      const sources = patternsFor([...files.keys()].filter((path) => path.endsWith(".java")));
      const name = classNameOf(main, files.get(main) ?? "");
      return { build: `javac -g -encoding UTF-8 -d . ${sources}`, run: `java ${quote(name)}` };
    },
    ignore: ["*.class"],
    seconds: 4,
    variedInputs: 100,
    codes: ["java"],
  },
  findToolchain: `javac=$(command -v javac) && [ "$javac" != /usr/bin/javac ] && home=$(readlink -f "$javac") &&
[ -f "\${home%/bin/javac}/release" ] && echo "\${home%/bin/javac}"`,
  libraryFrame: /^\s*(at )?(org\.junit\.|org\.opentest4j\.\S+\(|junit\.|java\.base\/|jdk\.)/,
  usualTools: ["javac"],
  importsByStem: true,
  // A class is used by its bare name, so every name outside comments and strings may be a file's.
  modulesUsed: (code) =>
    code.replace(/\/\*[\s\S]*?(\*\/|$)|\/\/.*|"(\\.|[^"\\\n])*"/g, " ").match(/[\w$]+/g) ?? [],
  namesDeclared: (code) => namesIn(code, /^(?:\w+ +)*(?:class|interface|enum|record) +(\w+)/gm),
  manifests: ["pom.xml", "build.gradle", "build.gradle.kts"],
  loadParser: async () => (await import("@lezer/java")).parser,
  unsupportedFileQuirks: ({ path }) => (/\.java$/i.test(path) ? ["utf-8-mark"] : []),
  wrapper: { names: /^java$/, script },
  howToExit: "Look for a `System.exit` with another number than 0.",
  errorAdvice: [
    [
      /IndexOutOfBoundsException/,
      "An index is outside its array, list or string. With n items, the indexes are 0 to n - 1.",
    ],
    [
      /NullPointerException/,
      "A variable is `null` here. Check that it was given an object, as with `new`, before this line.",
    ],
    [/ArithmeticException/, "The right side of a `/` or a `%` is 0 here. Treat that case apart."],
    [
      /NumberFormatException|InputMismatchException/,
      "The next piece of input is not a number of that type. Compare the order of your reads with the input.",
    ],
    [
      /NoSuchElementException/,
      "The program asks for an item or an input that is not there. For input, use just one `Scanner`, and count your reads.",
    ],
    [
      /StackOverflowError/,
      "A method keeps calling itself. Check that it has a base case, and that each call comes closer to it.",
    ],
    [
      /ConcurrentModificationException/,
      "A collection is changed inside a loop over it. Loop over a copy, or use its iterator's `remove`.",
    ],
  ],
  readError(stderr) {
    const notStarted =
      /^(Error: (Could not find or load main class|Main method|Unable to access jarfile|LinkageError)|error: compilation failed|no main manifest attribute).*/m;
    const broken = notStarted.exec(stderr)?.[0];
    if (broken) return { line: broken, kind: "broken" };
    const line = /^Exception in thread "main" (.*)/m.exec(stderr)?.[1];
    if (line === undefined) return undefined;
    if (line.includes("java.lang.OutOfMemoryError")) return { line, kind: "out-of-memory" };
    const isBroken =
      /java\.lang\.((NoClassDefFound|NoSuchMethod|NoSuchField)Error|UnsupportedOperationException)/.test(
        line,
      );
    return { line, kind: isBroken ? "broken" : "exception" };
  },
  readStack(output) {
    // An uncaught exception and a dump of all threads both name the main one.
    const main = output.slice(Math.max(0, output.lastIndexOf('"main" ')));
    return framesIn(
      main,
      /^\s+at (?!java\.|jdk\.)(?<name>[\w.$<>]+)\((?<file>\w+\.java):(?<line>\d+)\)/gm,
    );
  },
  interrupt: { signal: "QUIT", heading: /[\d-]{10} [\d:]{8}\nFull thread dump/ },
  // javac says this of a mistyped `system.out` or `java.utils` too, but those are not libraries.
  absentPackage: /error: package (?![Jj]ava\.)([\w.]+) does not exist\n\s*import /g,
  readMissing: (output) =>
    missingIn(
      output,
      "library",
      /error: package (?<name>org\.(?:junit|hamcrest)[\w.]*) does not exist/g,
    ),
  readNotFound: (output) =>
    namesIn(output, /(?:load main class|symbol: +class) ([\w.]+)/g).map(
      (name) => `${name.replaceAll(".", "/")}.java`,
    ),
  encodingError: /error: (unmappable character|illegal character: '\\u0000')/,
  // The owner is read only if it is an array or a usual type, since it may also be the test's own class.
  missingName: [
    /error: cannot find symbol[\s\S]*?symbol: +\w+ (?<name>\w+)(?:.*\n\s*location: .*?\b(?<owner>\w+\[\]|String|Object|Integer|Double|(?:Array|Linked)?List|(?:Hash)?(?:Map|Set))(?:<.*)?$)?/m,
  ],
  wrongSignature: [
    /error: (?:method|constructor) (?<name>\w+) in .* cannot be applied to given types/,
    /error: no suitable (?:method|constructor) found for (?<name>\w+)/,
    /error: non-static method (?<name>\w+)\(.* from a static context/,
    /error: (?<name>\w+)\(.*\) has private access/,
  ],
  noInput: /java\.util\.NoSuchElementException[^\n]*\n.*java\.util\.Scanner/,
  explain: explainPackageLine,
  packages: { java: "default-jdk-headless", javac: "default-jdk-headless" },
};
