import { chmodSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { folder, grade, graded, need, read, shout } from "../helpers.ts";

/** `body` is line 5 of the program. */
const program = (body) => `#include <cstdio>
#include <cstdlib>
volatile int four = 4; int table[4];
void work() {
${body}
}
int main() { puts("ONE"); fflush(stdout); work(); }
`;

function setUp(context, body, { compile = "g++", keys = {}, limits = {}, files = {} } = {}) {
  need(context, "make", compile.split(" ")[0]);
  const groups = [{ name: "memory", points: 10, cases: "cases", sanitize: true, ...keys }];
  const config = { submission: { build: "make", run: "./prog" }, groups, limits };
  const Makefile = `prog:\n\t${compile} -w -o prog main.cpp\n`;
  const sources = { "s/Makefile": Makefile, "s/main.cpp": program(body) };
  return folder({ ...shout(config, ["one"]), ...sources, ...files });
}

const check = async (cwd) => (await graded(cwd, ["check", "hw", "s"])).checks[0];

const overrun = "int a[4] = {}; int* volatile p = a; volatile int x = p[four];";
const leak = "for (int i = 0; i < 9; i++) { int* volatile p = new int; }";

test.for([
  [overrun, "memory-error", "invalid read", "That is just outside a"],
  [
    "int* p = new int; delete p; *p = 1;",
    "memory-error",
    "invalid write",
    "That memory had been freed",
  ],
  ["volatile int x = table[four];", "memory-error", "index 4 out of bounds", undefined],
  [
    "volatile int x = 2147483647; x = x + four;",
    "memory-error",
    "signed integer overflow",
    undefined,
  ],
  [leak, "leaked", "never freed", undefined],
])("%s is %s, at the student's own line", async ([body, status, message, detail], context) => {
  const found = await check(setUp(context, body));
  expect(found).toMatchObject({ status, message: expect.stringContaining(message) });
  expect(found.message).toMatch(/in work\(\), main\.cpp:5$/);
  expect(found.evidence.fault.detail?.what).toBe(detail);
});

test.for(["clang++", "/usr/bin/g++ -static -s -Werror"])(
  "it sees through %s",
  async (compile, context) => {
    const found = await check(setUp(context, overrun, { compile }));
    expect([found.status, found.evidence.fault.frames[0].line]).toEqual(["memory-error", 5]);
  },
);

test.for([
  [overrun, "stack-buffer-overflow"],
  [`qsort(0, 0, 4, 0); ${overrun}`, "stack-buffer-overflow"],
  [
    "int* p = [] { int a = 1; int* volatile q = &a; return q; }(); four = *p;",
    "stack-use-after-return",
  ],
])("Try it shows the same finding: %s", async ([body, finding], context) => {
  const cwd = setUp(context, body);
  const { command } = (await check(cwd)).evidence;
  const { stderr } = await execa("sh", ["-c", command], { cwd, reject: false });
  expect(stderr).toContain(finding);
});

test.for([
  [
    "a report that the program prints itself",
    'fputs("==1==ERROR: LeakSanitizer: detected", stderr);',
    {},
  ],
  ["a harmless null", "qsort(0, 0, 4, 0);", {}],
  [
    "most of the memory limit",
    "char* p = new char[40 << 20](); delete[] p;",
    { limits: { memoryMiB: 64 } },
  ],
  [
    "recursion that fits a plain stack",
    "static int n; volatile char a[9]; a[0] = 1; if (++n < 120000) work();",
    {},
  ],
  ["a leak, where the group allows it", leak, { keys: { leaks: false } }],
])("%s passes", async ([, body, options], context) => {
  const keys = { ...options.keys };
  expect((await check(setUp(context, body, { ...options, keys }))).status).toBe("passed");
});

test("a note with no outputs judges memory alone, and cannot be worth points", async (context) => {
  const keys = { points: 0, outputs: [] };
  expect((await check(setUp(context, 'puts("x");', { keys }))).status).toBe("passed");
  expect((await check(setUp(context, `puts("x"); ${leak}`, { keys }))).status).toBe("leaked");
  const { stderr } = await grade(setUp(context, "", { keys: { outputs: [] } }), [
    "check",
    "hw",
    "s",
  ]);
  expect(stderr).toContain("may be empty only in a group of 0 points");
});

test("a note with no outputs does not show the expected output of a hidden group", async (context) => {
  need(context, "g++");
  const groups = [
    { name: "output", points: 10, cases: "cases", hidden: true },
    { name: "memory", points: 0, cases: "cases", sanitize: true, outputs: [] },
  ];
  const cwd = folder({
    ...shout({ submission: { build: "g++ main.cpp", run: "./a.out" }, groups }, ["quetzal"]),
    "class/ann/main.cpp": "int main() { return 1; }",
  });
  await graded(cwd, ["class", "hw", "class", "--out", "out"]);
  const page = read(cwd, "out/feedback/ann.html");
  expect([page.includes("quetzal"), page.includes("QUETZAL")]).toEqual([true, false]);
});

test("a program that keeps the sanitizers out of its build gets no score", async (context) => {
  const found = await check(setUp(context, "\n#ifdef __SANITIZE_ADDRESS__\n#error\n#endif"));
  expect(found).toMatchObject({ status: "error", score: null });
});

test.for([["g++"], ["cc", "gcc", "g++", "clang"]])(
  "where %s lacks the library, the check is skipped",
  async (broken, context) => {
    const fake = `#!/bin/sh
case "$*" in *-fsanitize*) echo "ld: cannot find -lasan"; exit 1 ;; esac
exec /usr/bin/g++ "$@"`;
    const tools = folder(Object.fromEntries(broken.map((name) => [`bin/${name}`, fake])));
    for (const path of [tools, ...broken.map((name) => join(tools, "bin", name))])
      chmodSync(path, 0o755);
    const args = ["check", "hw", "s", "--toolchain", tools];
    const { checks, maxScore } = await graded(setUp(context, overrun), args);
    expect([checks[0].status, maxScore]).toEqual(["skipped", 0]);
  },
);
