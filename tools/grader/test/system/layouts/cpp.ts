// One assignment in C++, with right and wrong submissions.
import { under } from "../../helpers.ts";

const windows = (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`;

const header = "#pragma once\nint add(int a, int b);\nint mul(int a, int b);\n";
const calcWith = (product, top = "") =>
  `${top}#include "calc.h"\nint add(int a, int b) { return a + b; }\nint mul(int a, int b) { return ${product}; }\n`;
const calc = calcWith("a * b");
const stale = calcWith("a + b");
const main = `#include <iostream>
#include "calc.h"
int main() {
  int a, b;
  std::cin >> a >> b;
  std::cout << add(a, b) << "\\n" << mul(a, b) << "\\n";
}
`;
const flat = { "calc.h": header, "calc.cpp": calc, "main.cpp": main };
const hello = '#include <iostream>\nint main() { std::cout << "Hello, World!\\n"; }\n';
const productHeader = "#pragma once\nint product(int a, int b);\n";
const productWith = (sign) =>
  `#include "product.h"\nint product(int a, int b) { return a ${sign} b; }\n`;

export default {
  language: "cpp",
  tests: "googletest",
  solution: flat,
  provide: {
    "calc_test.cpp": `#include <gtest/gtest.h>
#include "calc.h"
TEST(Calc, Adds) { EXPECT_EQ(add(3, 4), 7); }
TEST(Calc, Multiplies) { EXPECT_EQ(mul(3, 4), 12); }
TEST(Calc, MultipliesByZero) { EXPECT_EQ(mul(0, 5), 0); }
`,
  },
  right: {
    "vscode-scratch": {
      plain: "g++ main.cpp calc.cpp -o main && ./main",
      files: {
        ...flat,
        ".vscode/c_cpp_properties.json":
          '{ "configurations": [{ "name": "Mac" }], "version": 4 }\n',
        ".history/calc_20260920183011.cpp": stale,
        "main.dSYM/Contents/Info.plist": "<plist />\n",
        "practice.cpp": "#include <iostream>\nint main() {\n  cout << 3 *\n",
        "calc_old.cpp": stale,
      },
    },
    "clion-src-include": {
      plain: "cmake -S . -B build >&2 && cmake --build build >&2 && build/hw1",
      files: {
        "CMakeLists.txt":
          "cmake_minimum_required(VERSION 3.20)\nproject(hw1)\nset(CMAKE_CXX_STANDARD 17)\ninclude_directories(include)\nadd_executable(hw1 main.cpp src/calc.cpp)\n",
        ".idea/.name": "hw1",
        "main.cpp": main,
        "include/calc.h": header,
        "src/calc.cpp": calc,
        "cmake-build-debug/CMakeCache.txt": "CMAKE_BUILD_TYPE:STRING=Debug\n",
        "cmake-build-debug/CMakeFiles/3.28.1/CompilerIdC/CMakeCCompilerId.c":
          '#ifdef __cplusplus\n# error "A C++ compiler has been selected for C."\n#endif\nint main(void) { return 0; }\n',
        "cmake-build-debug/CMakeFiles/3.28.1/CompilerIdCXX/CMakeCXXCompilerId.cpp":
          'char const* info = "INFO:compiler[GNU]";\nint main(int argc, char**) { return info[argc]; }\n',
      },
    },
    "visual-studio-pch": {
      plain: "cd ConsoleApplication1 && g++ *.cpp -o app && ./app",
      files: {
        "ConsoleApplication1.sln": windows(
          "Microsoft Visual Studio Solution File, Format Version 12.00\n",
        ),
        ...under("ConsoleApplication1", {
          "ConsoleApplication1.vcxproj": windows(
            '<Project><ItemGroup><ClCompile Include="ConsoleApplication1.cpp" /><ClCompile Include="calc.cpp" /><ClCompile Include="pch.cpp" /></ItemGroup></Project>\n',
          ),
          "ConsoleApplication1.cpp": windows(`#include "pch.h"\n${main}`),
          "calc.cpp": windows(`#include "pch.h"\n${calc}`),
          "calc.h": windows(header),
          "pch.h": windows("#ifndef PCH_H\n#define PCH_H\n#endif\n"),
          "pch.cpp": windows('#include "pch.h"\n'),
          "Debug/ConsoleApplication1.log": "  calc.cpp\r\n",
        }),
      },
    },
    // The class wizard of Code::Blocks puts a class in include/ and src/, and leaves the other files at the top.
    "codeblocks-class": {
      plain:
        "cd Calculator && g++ -Iinclude main.cpp calc.cpp src/Number.cpp -o Calculator && ./Calculator",
      files: under("Calculator", {
        ...flat,
        "Calculator.cbp":
          '<CodeBlocks_project_file><Project><Compiler><Add directory="include" /></Compiler><Unit filename="main.cpp" /><Unit filename="calc.cpp" /><Unit filename="src/Number.cpp" /></Project></CodeBlocks_project_file>\n',
        "calc.cpp": calcWith("Number{a}.times(b)", '#include "Number.h"\n'),
        "include/Number.h":
          "#pragma once\nstruct Number {\n  int value;\n  int times(int other) const;\n};\n",
        "src/Number.cpp":
          '#include "Number.h"\nint Number::times(int other) const { return value * other; }\n',
      }),
    },
    "template-includes-source": {
      plain: "g++ main.cpp calc.cpp && ./a.out",
      files: {
        ...flat,
        "calc.cpp": calcWith("Pair<int>{a, b}.product()", '#include "Pair.h"\n'),
        "Pair.h":
          '#ifndef PAIR_H\n#define PAIR_H\ntemplate <class T> struct Pair {\n  T first, second;\n  T product() const;\n};\n#include "Pair.cpp"\n#endif\n',
        "Pair.cpp": "template <class T> T Pair<T>::product() const { return first * second; }\n",
      },
    },
    "replit-includes-module": {
      plain: "g++ main.cpp -o main && ./main",
      files: {
        ...flat,
        "main.cpp": main.replace('"calc.h"', '"calc.cpp"'),
        ".replit": 'compile = "g++ main.cpp -o main"\nrun = "./main"\n',
        "replit.nix": "{ pkgs }: { deps = [ pkgs.clang ]; }\n",
        ".ccls-cache/@home@runner@calc/calc.cpp": stale,
      },
    },
    "makefile-own-tests": {
      plain: "make -s && ./calc",
      files: {
        ...flat,
        Makefile:
          "calc: main.o calc.o product.o\n\t$(CXX) $^ -o $@\ntest: my_tests.o calc.o product.o\n\t$(CXX) $^ -lgtest -o $@\n",
        "calc.cpp": calcWith("product(a, b)", '#include "product.h"\n'),
        "product.h": productHeader,
        "product.cpp": productWith("*"),
        "my_tests.cpp":
          '#include <gtest/gtest.h>\n#include "calc.h"\nTEST(Calc, Adds) { EXPECT_EQ(add(1, 1), 2); }\nint main(int argc, char** argv) {\n  testing::InitGoogleTest(&argc, argv);\n  return RUN_ALL_TESTS();\n}\n',
        "calc.cpp~": stale,
      },
    },
    "xcode-nested-backup": {
      plain: 'cd "CS 101/hw1/hw1" && g++ main.cpp calc.cpp -o hw1 && ./hw1',
      files: {
        ...under("CS 101/hw1", {
          "hw1.xcodeproj/project.pbxproj": "// !$*UTF8*$!\n{ archiveVersion = 1; }\n",
          ...under("hw1", flat),
          ...under("hw1/backup", { ...flat, "calc.cpp": stale }),
        }),
        "__MACOSX/CS 101/hw1/hw1/._main.cpp": "\0\u0005\u0016\u0007Mac OS X",
      },
    },
    "src-data-relative-includes": {
      plain: "g++ src/*.cpp -o app && ./app",
      files: {
        "README.md": "Build with g++ src/*.cpp, and run it from this folder.\n",
        "headers/calc.h": header,
        "src/calc.cpp": calc.replace("calc.h", "../headers/calc.h"),
        "src/main.cpp": `#include <fstream>
#include <iostream>
#include "../headers/calc.h"
int main() {
  int a, b;
  std::cin >> a >> b;
  std::ifstream steps("data/steps.txt");
  for (char step; steps >> step;) std::cout << (step == '+' ? add(a, b) : mul(a, b)) << "\\n";
}
`,
        "data/steps.txt": "+\n*\n",
        "scratch/hello.cpp": hello,
      },
    },
  },
  wrong: {
    "wrong-module": {
      ...flat,
      "calc.cpp": stale,
      "calc_backup.cpp": calc,
      ".history/calc_20260920183011.cpp": calc,
    },
    "wrong-helper": {
      ...flat,
      "calc.cpp": calcWith("product(a, b)", '#include "product.h"\n'),
      "product.h": productHeader,
      "product.cpp": productWith("+"),
      "Backup/product.h": productHeader,
      "Backup/product.cpp": productWith("*"),
    },
  },
};
