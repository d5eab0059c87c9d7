// C, and what it shares with C++: the compilers and the linker.

import { posix } from "node:path";
import {
  compiledCommands,
  compilerNames,
  compilerWrapper,
  withBareCompilerNames,
} from "./compilers.ts";
import type { Language } from "./language.ts";
import { missingIn, namesIn } from "./logs.ts";

const build = (sources: string) => `gcc -O2 -std=gnu17 -Wreturn-type -o main ${sources} -lm`;

export const c: Language = {
  name: "c",
  title: "C",
  endings: [".c"],
  otherEndings: [".h"],
  defaults: {
    mainFile: "main.c",
    build,
    commandsFor: (files) => compiledCommands(files, /\.c$/, build),
    run: "./main",
    ignore: ["*.o"],
    seconds: 2,
    codes: ["c"],
  },
  libraryNames: /^(acutest|munit|unity(_internals)?|stb_\w+)\.[ch](pp|c)?$/i,
  usualTools: ["cc", "gcc"],
  // Whoever uses list.h needs list.c too.
  modulesUsed: (_, path) => [posix.parse(path).name],
  manifests: ["CMakeLists.txt"],
  loadParser: async () => (await import("@lezer/cpp")).parser,
  wrapper: { names: compilerNames, script: compilerWrapper },
  prepare: withBareCompilerNames,
  // These change what uninitialised memory holds, and where the stack lies.
  envToExposeRandomness: (round) => ({
    MALLOC_PERTURB_: `${round}`,
    GOLDLEAF_PADDING: "x".repeat(272 * round),
  }),
  howToExit:
    "Make `main` an `int` function that ends with `return 0;`, and check any call of `exit`.",
  errorAdvice: [
    [
      /^a failed assertion/,
      "The condition in this `assert` was false. Print the values in it, just before that line.",
    ],
  ],
  readError(stderr) {
    // A sanitizer ends a program with status 1, and so does a loader that lacks a library.
    const line = /ERROR: \w+Sanitizer: [\w -]+?(?= on | \(|$)|error while loading shared .*/m.exec(
      stderr,
    );
    if (line) return { line: line[0], kind: "broken" };
    const assertion = /: Assertion [`'](.*)' failed\.$/m.exec(stderr)?.[1];
    return assertion ? { line: `a failed assertion (${assertion})`, kind: "exception" } : undefined;
  },
  absentPackage: /fatal error: (\w+\/\S+|conio\.h|windows\.h): No such file/g,
  readMissing: (output) => [
    ...missingIn(
      output,
      "library",
      /fatal error: .*No such file.*\n.*#\s*include\s*<(?<name>[^>]+)>/g,
    ),
    ...missingIn(output, "library", /cannot find -l(?<name>[\w+.-]+)/g),
  ],
  // javac writes its errors in this form too.
  readUnparsed: (output) => namesIn(output, /^([^\s:]+):\d+:(?:\d+:)? (?:fatal )?error: /gm),
  readNotFound: (output) => [
    ...namesIn(output, /error: ([^:\n]+): No such file or directory/g),
    ...namesIn(output, /error: '([^'\n]+)' file not found/g),
  ],
  encodingError: /stray .\\\d{3}. in program|null character|not valid UTF-8/,
  missingName: [
    /error: [‘'](?<name>\w+)[’'] (?:was not declared|is not a member of|does not name a type|has not been declared)/,
    /error: (?:[‘'](?:const )?(?:class |struct )?(?<owner>std)::)?.* (?:has no member named|no member named|use of undeclared identifier) [‘'](?<name>\w+)[’']/,
    /undefined reference to [`'](?<symbol>(?:\w+::)*~?(?<name>\w+)[^'\n]*)/,
  ],
  wrongSignature: [
    /error: too (?:many|few) arguments to function [‘'][^(]*?(?<name>\w+)\(/,
    /error: no matching (?:member )?function for call to [‘'](?:\w+::)*(?<name>\w+)[(']/,
  ],
  packages: { cmake: "cmake", gcc: "gcc libc6-dev", cc: "gcc libc6-dev", clang: "clang" },
};
