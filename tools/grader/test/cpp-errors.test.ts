import { expect, test } from "vitest";
import { cppErrorsIn } from "../src/unit-tests/frameworks/cpp-errors.ts";

const errorsIn = (log) => cppErrorsIn(log, "t.cpp", '// Tests.\n#include "calc.h"\n');

const wrongCall = `In file included from /usr/include/gtest/gtest.h:67,
                 from ./t.cpp:1:
./t.cpp: In member function 'virtual void A_Args_Test::TestBody()':
./t.cpp:7:30: error: no matching function for call to 'add(int, int)'
    7 | TEST(A, Args) { EXPECT_EQ(add(1, 2), 3); }
In file included from ./t.cpp:2:
./calc.h:2:12: note: candidate: 'int add(int)'
./t.cpp:5:5: note: candidate: 'int add(int, int, int)'
./t.cpp:5:1: note: in expansion of macro 'DECLARE'`;
const inMacro = `./t.cpp: In member function 'virtual void A_Macro_Test::TestBody()':
./t.cpp:4:13: error: 'gone' was not declared in this scope
./t.cpp:8:18: note: in expansion of macro 'TWICE'`;
const inTemplate = `./t.cpp: In instantiation of 'int count(T) [with T = Box]':
./t.cpp:11:24:   required from here
./t.cpp:6:46: error: 'struct Box' has no member named 'count'`;
const inLibrary = `/usr/include/gtest/gtest.h: In instantiation of 'CmpHelperEQ()':
/usr/include/gtest/gtest.h:1377:23:   required from 'Compare()'
./t.cpp:10:15:   required from here
   10 | TEST(A, Eq) { EXPECT_EQ(Box{}, Box{}); }
/usr/include/gtest/gtest.h:1358:11: error: no match for 'operator=='`;

test("each error belongs to the line that uses the function, macro or template", () => {
  expect(errorsIn([wrongCall, inMacro, inTemplate, inLibrary].join("\n"))).toEqual([
    { line: 7, log: wrongCall },
    { line: 8, log: inMacro },
    { line: 11, log: inTemplate },
    { line: 10, log: inLibrary },
  ]);
});

test("the linker's lines count too", () => {
  const log = `/usr/bin/ld: given1.o: in function \`A_Limit_Test::TestBody()':
/run/work/./t.cpp:3: undefined reference to \`limit'
/usr/bin/ld: /run/work/./t.cpp:4: undefined reference to \`floor'
/usr/bin/ld: /run/work/./t.cpp:9:(.text+0x1c): undefined reference to \`top'`;
  expect(errorsIn(log).map(({ line }) => line)).toEqual([3, 4, 9]);
});

test.each([
  "./t.cpp:2:10: fatal error: calc.h: No such file or directory",
  `In file included from ./t.cpp:2:\n./calc.h:1:9: error: expected ';'\n${inMacro}`,
  "./calc.cpp:7:1: error: expected ';'",
])("no line is blamed for a fault in the student's own files: %s", (log) => {
  expect(errorsIn(log)).toEqual([]);
});
