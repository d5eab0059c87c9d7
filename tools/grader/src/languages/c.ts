// C and C++.
import { compilerNames, compilerWrapper, throughWrappers } from "./compilers.ts";
import { gcov } from "./gcov.ts";
import type { Language } from "./language.ts";
import { missingIn, namesIn } from "./logs.ts";
import { sanitizers } from "./sanitizers.ts";
import { valgrind } from "./valgrind.ts";

export const c: Language = {
  sources: /\.([ch](c|h|pp|xx|\+\+)?|[it]pp)$/i,
  wrapper: { names: compilerNames, script: compilerWrapper },
  prepare: throughWrappers,
  // These change what uninitialised memory holds, and where the stack lies.
  unsettle: (round) => ({ MALLOC_PERTURB_: `${round}`, GOLDLEAF_PADDING: "x".repeat(272 * round) }),
  readError(stderr) {
    // A sanitizer ends a program with status 1, and so does a loader that lacks a library.
    const line = /ERROR: \w+Sanitizer: [\w -]+?(?= on | \(|$)|error while loading shared .*/m.exec(
      stderr,
    );
    if (line) return { line: line[0], kind: "broken" };
    const [, type, what] =
      /terminate called after throwing an instance of '(.*)'(?:\n +what\(\): +(.*))?/.exec(
        stderr,
      ) ?? [];
    if (type) return { line: what ? `${type}: ${what}` : type, kind: "exception" };
    const assertion = /: Assertion [`'](.*)' failed\.$/m.exec(stderr)?.[1];
    return assertion ? { line: `a failed assertion (${assertion})`, kind: "exception" } : undefined;
  },
  readMissing: (output) => [
    ...missingIn(
      output,
      "library",
      /fatal error: .*No such file.*\n.*#\s*include\s*<(?<name>[^>]+)>/g,
    ),
    ...missingIn(output, "library", /cannot find -l(?<name>[\w+.-]+)/g),
  ],
  readNotFound: (output) => [
    ...namesIn(output, /error: ([^:\n]+): No such file or directory/g),
    ...namesIn(output, /error: '([^'\n]+)' file not found/g),
  ],
  encodingError: /stray .\\\d{3}. in program|null character|not valid UTF-8/,
  packages: {
    make: "make",
    cmake: "cmake",
    gcc: "gcc",
    cc: "gcc",
    "g++": "g++",
    "c++": "g++",
    clang: "clang",
    "clang++": "clang",
  },
  instruments: [valgrind, sanitizers],
  recorder: gcov,
};
