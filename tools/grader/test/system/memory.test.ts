import { expect, test } from "vitest";
import { folder, graded, need, shout } from "../helpers.ts";

/** `body` is line 5 of the program. */
const program = (body) => `#include <cstdio>
#include <cstdlib>
#include <vector>
void work() {
${body}
}
int main() { puts("ONE"); fflush(stdout); work(); }
`;

async function check(context, body, { compile = "g++", files = {}, limits = {}, leaks } = {}) {
  need(context, "g++", "make", "valgrind");
  const groups = [{ name: "memory", points: 10, cases: "cases", memcheck: true, leaks }];
  const config = { submission: { build: "make", run: "./prog" }, groups, limits };
  const Makefile = `prog:\n\t${compile} -w -o prog main.cpp\n`;
  const cwd = folder({
    ...shout(config, ["one"]),
    "s/Makefile": Makefile,
    "s/main.cpp": program(body),
    ...files,
  });
  return (await graded(cwd, ["check", "hw", "s"])).checks[0];
}

const leak = "int** p = new int*; *p = new int; p = 0;";

test.for([
  [leak, "leaked", "leaked 12 bytes"],
  ["int* p = new int[2]; p[2] = 1; delete[] p;", "memory-error", "invalid write"],
  ["int* p = new int; delete p; volatile int x = *p;", "memory-error", "invalid read"],
  ["int* p = new int; if (*p == 5) fflush(stdout); delete p;", "memory-error", "uninitialised"],
  ["int* p = 0; *p = 1;", "crashed", "invalid write"],
  ["volatile char pad[99]; work(); pad[0] = 1;", "crashed", "stack overflow"],
  ["std::vector<int> v; v.at(3);", "crashed", "crashed with std::out_of_range"],
])("%s is %s, at the student's own line", async ([body, status, message], context) => {
  const found = await check(context, body);
  expect(found).toMatchObject({ status, message: expect.stringContaining(message) });
  expect(found.message).toMatch(/in work\(\), main\.cpp:[45]$/);
});

test.for([
  ["blocks that are still reachable", "static int* p = new int; std::vector<int> v(9); exit(0);"],
  [
    "a fork",
    'extern int fork() asm("fork"); extern int wait(int*) asm("wait"); if (!fork()) exit(0); wait(0);',
  ],
])("%s pass", async ([, body], context) => {
  expect((await check(context, body)).status).toBe("passed");
});

test("with leaks: false, a leak passes", async (context) => {
  expect((await check(context, leak, { leaks: false })).status).toBe("passed");
});

test("a correct program that valgrind slows past the plain limit passes", async (context) => {
  const body = "for (int i = 0; i < 300000; i++) free(malloc(9));";
  expect((await check(context, body, { limits: { seconds: 0.3 } })).status).toBe("passed");
});

test.for(["g++ -static -s", "g++ -fsanitize=address", "/usr/bin/g++ -static"])(
  "%s neither hides a leak nor costs points",
  async (compile, context) => {
    expect((await check(context, leak, { compile })).message).toContain("main.cpp:5");
    expect((await check(context, "", { compile })).status).toBe("passed");
  },
);

test("a binary that valgrind cannot see into is the grader's trouble, not a pass", async (context) => {
  const found = await check(context, leak, { compile: "PATH=/usr/bin g++ -static" });
  expect([found.status, found.score]).toEqual(["error", null]);
});

test("a .valgrindrc hides nothing", async (context) => {
  const files = {
    "s/.valgrindrc": "--suppressions=all",
    "s/all": "{\nx\nMemcheck:Leak\n...\nfun:main\n}\n",
  };
  expect((await check(context, leak, { files })).status).toBe("leaked");
});

test("a memory check takes the sanitizer out of its own build, and of no other", async (context) => {
  need(context, "g++", "make", "valgrind");
  const groups = [
    { name: "memory", points: 5, cases: "cases", memcheck: true },
    { name: "sanitized", points: 5, command: "g++ -fsanitize=address -o t main.cpp && ./t" },
  ];
  const config = { groups, submission: { build: "g++ main.cpp", run: "./a.out" } };
  const overrun = "volatile int a[2]; volatile int i = 2; i = a[i];";
  const cwd = folder({ ...shout(config, ["one"]), "s/main.cpp": program(overrun) });
  const { checks } = await graded(cwd, ["check", "hw", "s"]);
  expect([checks[0].status, checks[1].log]).toEqual([
    "passed",
    expect.stringContaining("stack-buffer-overflow"),
  ]);
});
