// One assignment in C, with right and wrong submissions.
import { under } from "../../helpers.ts";

const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;

const header =
  "#ifndef CALC_H\n#define CALC_H\nint add(int a, int b);\nint mul(int a, int b);\n#endif\n";
const calcWith = (product, top = "") =>
  `#include "calc.h"\n${top}int add(int a, int b) { return a + b; }\nint mul(int a, int b) { return ${product}; }\n`;
const calc = calcWith("a * b");
const stale = calcWith("a + b");
const main = `#include <stdio.h>
#include "calc.h"
int main(void) {
  int a, b;
  if (scanf("%d %d", &a, &b) != 2) return 1;
  printf("%d\\n%d\\n", add(a, b), mul(a, b));
  return 0;
}
`;
const flat = { "calc.h": header, "calc.c": calc, "main.c": main };
const hello = '#include <stdio.h>\nint main(void) { puts("Hello, World!"); return 0; }\n';
const ownTest =
  '#include <assert.h>\n#include <stdio.h>\n#include "calc.h"\nint main(void) { assert(add(1, 1) == 2); puts("ok"); return 0; }\n';
const repeatHeader = "int repeat(int value, int times);\n";
const repeatFrom = (start) =>
  `#include "repeat.h"\nint repeat(int value, int times) {\n  int sum = 0;\n  for (int i = ${start}; i < (times < 0 ? -times : times); i++) sum += value;\n  return times < 0 ? -sum : sum;\n}\n`;

export default {
  language: "c",
  tests: "googletest",
  solution: flat,
  provide: {
    "calc_test.cpp": `#include <gtest/gtest.h>
extern "C" {
#include "calc.h"
}
TEST(Calc, Adds) { EXPECT_EQ(add(3, 4), 7); }
TEST(Calc, Multiplies) { EXPECT_EQ(mul(3, 4), 12); }
TEST(Calc, MultipliesByZero) { EXPECT_EQ(mul(0, 5), 0); }
`,
  },
  right: {
    "vscode-history": {
      plain: "gcc main.c calc.c -o main && ./main",
      files: {
        ...flat,
        ".vscode/tasks.json":
          '{ "version": "2.0.0", "tasks": [{ "label": "build", "command": "gcc main.c calc.c -o main" }] }\n',
        ".history/calc_20260914101500.c": stale,
        ".history/main_20260914100200.c": hello,
        "tempCodeRunnerFile.c": "add(a, b), mul(a",
      },
    },
    clion: {
      plain: "cd untitled && cmake -S . -B build >&2 && cmake --build build >&2 && build/untitled",
      files: under("untitled", {
        ...flat,
        "CMakeLists.txt":
          "cmake_minimum_required(VERSION 3.20)\nproject(untitled C)\nset(CMAKE_C_STANDARD 11)\nadd_executable(untitled main.c calc.c calc.h)\n",
        ".idea/misc.xml": '<project version="4"><component name="CMakeWorkspace" /></project>\n',
        "cmake-build-debug/CMakeCache.txt":
          "CMAKE_BUILD_TYPE:STRING=Debug\nCMAKE_HOME_DIRECTORY:INTERNAL=C:/CLionProjects/untitled\n",
        "cmake-build-debug/CMakeFiles/3.28.1/CompilerIdC/CMakeCCompilerId.c":
          '#ifdef __cplusplus\n# error "A C++ compiler has been selected for C."\n#endif\nchar const* info_compiler = "INFO:compiler[GNU]";\nint main(int argc, char* argv[]) { (void)argv; return info_compiler[argc]; }\n',
      }),
    },
    "visual-studio": {
      plain: "cd Project1/Project1 && gcc Source.c calc.c -o Project1 && ./Project1",
      files: under("Project1", {
        "Project1.sln": windows("Microsoft Visual Studio Solution File, Format Version 12.00\n"),
        "Project1/Project1.vcxproj": windows(
          '<Project><ItemGroup><ClCompile Include="Source.c" /><ClCompile Include="calc.c" /></ItemGroup></Project>\n',
        ),
        "Project1/Source.c": windows(`#define _CRT_SECURE_NO_WARNINGS\n${main}`),
        "Project1/calc.c": windows(calc),
        "Project1/calc.h": windows(
          "#pragma once\nint add(int a, int b);\nint mul(int a, int b);\n",
        ),
        "Project1/x64/Debug/Project1.log": "  Source.c\r\n  calc.c\r\n",
      }),
    },
    "codeblocks-copies": {
      plain: "gcc main.c calc.c -o lab1 && ./lab1",
      files: {
        ...flat,
        "lab1.cbp":
          '<CodeBlocks_project_file><Project><Unit filename="calc.c" /><Unit filename="main.c" /></Project></CodeBlocks_project_file>\n',
        "lab1.depend": "# depslib dependency file v1.0\n",
        "calc - Copy.c": stale,
        "main.c.save": hello,
        "Untitled1.c": hello,
      },
    },
    "src-include-makefile": {
      plain: "make -s && ./calculator",
      files: {
        Makefile:
          "calculator: src/main.c src/calc.c\n\tgcc -Wall -Iinclude $^ -o $@\ncheck: tests/test_calc.c src/calc.c\n\tgcc -Iinclude $^ -o check && ./check\n",
        "include/calc.h": header,
        "src/calc.c": calc,
        "src/main.c": main,
        "tests/test_calc.c": ownTest,
      },
    },
    "included-sources": {
      plain: "gcc main.c && ./a.out",
      files: {
        "calc.h": header,
        "calc.c": calcWith("repeat(a, b)", '#include "repeat.c"\n'),
        "repeat.h": repeatHeader,
        "repeat.c": repeatFrom(0),
        "main.c": main.replace('"calc.h"', '"calc.c"'),
      },
    },
    "helper-folder-and-old": {
      plain: "gcc main.c calc.c util/repeat.c -o calc && ./calc",
      files: {
        ...flat,
        "calc.c": calcWith("repeat(a, b)", '#include "util/repeat.h"\n'),
        "util/repeat.h": repeatHeader,
        "util/repeat.c": repeatFrom(0),
        ...under("old", { ...flat, "calc.c": stale }),
      },
    },
    "replit-own-test": {
      plain: "gcc main.c calc.c input.c -o main && ./main",
      files: {
        ...flat,
        ".replit":
          'compile = "gcc main.c calc.c input.c -o main"\nrun = "./main"\nentrypoint = "main.c"\n',
        "replit.nix": "{ pkgs }: { deps = [ pkgs.gcc ]; }\n",
        "input.h": "int read_pair(int *a, int *b);\n",
        "input.c":
          '#include <stdio.h>\n#include "input.h"\nint read_pair(int *a, int *b) { return scanf("%d %d", a, b); }\n',
        "main.c": `#include "input.h"\n${main.replace('scanf("%d %d", ', "read_pair(")}`,
        "check.c": ownTest,
      },
    },
    "eclipse-data-from-mac": {
      plain: 'cd "Lab 1" && gcc src/Lab1.c src/calc.c -o Lab1 && ./Lab1',
      files: {
        ...under("Lab 1", {
          ".cproject": "<cproject />\n",
          ".DS_Store": "\0\0\0\u0001Bud1",
          "Debug/makefile":
            "# Automatically-generated file. Do not edit!\n-include src/subdir.mk\nall: Lab1\n",
          "data/separator.txt": "\n",
          "src/calc.h": header,
          "src/calc.c": calc,
          "src/Lab1.c": main.replace(
            / {2}printf.*\n/,
            '  FILE *file = fopen("data/separator.txt", "r");\n  if (!file) return 1;\n  int end = fgetc(file);\n  fclose(file);\n  printf("%d%c%d%c", add(a, b), end, mul(a, b), end);\n',
          ),
        }),
        "__MACOSX/Lab 1/src/._calc.c": "\0\u0005\u0016\u0007Mac OS X",
      },
    },
  },
  wrong: {
    "wrong-module": { ...flat, "calc.c": stale, ...under("Backup", flat) },
    "wrong-helper": {
      ...flat,
      "calc.c": calcWith("repeat(a, b)", '#include "repeat.h"\n'),
      "repeat.h": repeatHeader,
      "repeat.c": repeatFrom(1),
      "repeat - Copy.c": repeatFrom(0),
    },
  },
};
