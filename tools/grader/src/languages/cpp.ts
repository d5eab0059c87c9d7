// What C++ adds to C. The compilers' wrappers and messages are in `c.ts`.

import { c } from "./c.ts";
import { compiledCommands } from "./compilers.ts";
import type { Language } from "./language.ts";

const build = (sources: string) => `g++ -O2 -std=gnu++20 -o main ${sources}`;

export const cpp: Language = {
  name: "cpp",
  title: "C++",
  endings: [".cpp", ".cc", ".cxx", ".c++", ".C"],
  otherEndings: [".hpp", ".hh", ".hxx", ".h++", ".ipp", ".tpp"],
  defaults: {
    mainFile: "main.cpp",
    build,
    commandsFor: (files) => compiledCommands(files, /\.(cpp|cc|cxx|C)$/, build),
    run: "./main",
    ignore: ["*.o"],
    seconds: 2,
    codes: ["cpp"],
  },
  libraryNames:
    /^(_deps|CMakeFiles|googletest|gtest|gmock|catch2|(catch(_amalgamated)?|doctest|g(test|mock)(-all)?)\.[ch](pp|c)?)$/i,
  usualTools: ["c++", "g++"],
  modulesUsed: c.modulesUsed,
  loadParser: c.loadParser,
  howToExit:
    "Make `main` an `int` function that ends with `return 0;`, and check any call of `exit`.",
  errorAdvice: [
    [
      /std::out_of_range\W+(what\W+)?sto[a-z]{1,3}\b/,
      "The number is too large for its type. `stoll` reads a `long long`, which holds more than an `int`.",
    ],
    [
      /std::out_of_range/,
      "An index or a key is not in the container. One of n items has the indexes 0 to n - 1.",
    ],
    [
      /std::invalid_argument/,
      "A text that is no number was given to a function such as `stoi`. Print the text first.",
    ],
  ],
  readError(stderr) {
    const [, type, what] =
      /terminate called after throwing an instance of '(.*)'(?:\n +what\(\): +(.*))?/.exec(
        stderr,
      ) ?? [];
    if (type) return { line: what ? `${type}: ${what}` : type, kind: "exception" };
    return undefined;
  },
  encodingError: c.encodingError,
  packages: { "g++": "g++", "c++": "g++", "clang++": "clang" },
};
