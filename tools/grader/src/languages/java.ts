import { quote } from "shlex";
import { explainPackageLine } from "./java-packages.ts";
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
    ignore: ["*.class"],
    seconds: 4,
    variedInputs: 100,
    codes: ["java"],
  },
  libraryFrame: /^\s*(at )?(org\.junit\.|org\.opentest4j\.\S+\(|junit\.|java\.base\/|jdk\.)/,
  usualTools: ["javac"],
  importsByStem: true,
  // A class is used by its bare name, so every name outside comments and strings may be a file's.
  modulesUsed: (code) =>
    code.replace(/\/\*[\s\S]*?(\*\/|$)|\/\/.*|"(\\.|[^"\\\n])*"/g, " ").match(/[\w$]+/g) ?? [],
  loadParser: async () => (await import("@lezer/java")).parser,
  unsupportedFileQuirks: ({ path }) => (/\.java$/i.test(path) ? ["utf-8-mark"] : []),
  wrapper: { names: /^java$/, script },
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
  explain: explainPackageLine,
  packages: { java: "default-jdk-headless", javac: "default-jdk-headless" },
};
