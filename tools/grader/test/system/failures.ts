// A submission for each kind of failure, in C, Java and Python. Each must print the sum of a line of numbers.
import { stringify } from "yaml";
import { folder, under } from "../helpers.ts";
import { casesOf } from "../stand-in.ts";

const words = "Here is the total of all of the numbers that you have typed in so far today:";

const programs = {
  c: (body, print = `printf("${words} %d\\n", sum);`) => ({
    "main.c": `#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n  int n, sum = 0;\n  while (scanf("%d", &n) == 1) sum += n;\n  ${print}\n  ${body}\n  return 0;\n}\n`,
  }),
  java: (body, print = `System.out.println("${words} " + sum);`) => ({
    "Main.java": `public class Main {\n  public static void main(String[] args) {\n    var in = new java.util.Scanner(System.in);\n    int sum = 0;\n    while (in.hasNextInt()) sum += in.nextInt();\n    ${print}\n    ${body}\n  }\n}\n`,
  }),
  python: (body, print = `print("${words}", total)`) => ({
    "main.py": `total = sum(map(int, input().split()))\n${print}\n${body}\n`,
  }),
};

// Each loop ends by itself, a little past the limit that it is there to break.
const faults = {
  c: {
    wrong: ["", `printf("${words} %d\\n", sum + 1);`],
    spaces: ["", `printf("${words}   %d!\\n", sum);`],
    syntax: ["int x = ;"],
    exit: ["return 3;"],
    crash: ["return *(volatile int *)0;"],
    hang: ["for (volatile long i = 0; i < 2e10; i++);"],
    flood: ['for (int i = 0; i < 300000; i++) puts("Try again.");'],
    leak: ["for (int i = 0; i < 3; i++) { void *volatile p = malloc(8); }"],
  },
  java: {
    wrong: ["", `System.out.println("${words} " + (sum + 1));`],
    syntax: ["int x = ;"],
    exit: ["System.exit(3);"],
    crash: ["sum = args[2].length();"],
    hang: ["for (long i = 0; i < 1e11; i++) if (i % 7 == 9) return;"],
    flood: ['for (int i = 0; i < 300000; i++) System.out.println("Try again.");'],
  },
  python: {
    wrong: ["", `print("${words}", total + 1)`],
    syntax: ["if total"],
    exit: ["exit(3)"],
    crash: ["print([][2])"],
    hang: ["for i in range(10**9): pass"],
    flood: ['for i in range(300000): print("Try again.")'],
  },
};

export const languages = Object.keys(programs);

/** In hw/ the assignment, and in in/ a folder for each kind of failure. */
export function failingClass(language, make = folder) {
  const groups = [
    { name: "output", points: 10, cases: "cases" },
    ...(language === "c" ? [{ name: "memory", points: 2, cases: "cases", memcheck: true }] : []),
  ];
  const limits = { seconds: 1.5, outputKiB: 64 };
  return make({
    "hw/assignment.yaml": stringify({
      version: 1,
      title: "Sums",
      language,
      solution: "solution",
      limits,
      groups,
    }),
    ...under("hw/solution", programs[language]("")),
    ...casesOf("hw/cases", {
      small: ["1 2\n", `${words} 3\n`],
      negative: ["5 -7\n", `${words} -2\n`],
    }),
    ...Object.assign(
      {},
      ...Object.entries(faults[language]).map(([name, parts]) =>
        under(`in/${name}`, programs[language](...parts)),
      ),
    ),
  });
}
