// What real programs find around them: a user, a locale, a heap that fits the limit, a /tmp.
import { expect, test } from "vitest";
import { folder, graded, need, needRoot, needSandbox, shout, write } from "../helpers.ts";

async function printed(context, submission, files, config = {}) {
  needSandbox(context);
  const own = Object.entries(files).map(([name, text]) => [`s/${name}`, text]);
  const cwd = folder({ ...shout({ submission, ...config }, ["one"]), ...Object.fromEntries(own) });
  const [check] = (await graded(cwd, ["check", "hw", "s"])).checks;
  return check.status === "wrong-output" ? check.evidence.actual : check.status;
}

test("a program can look up its user and its host", async (context) => {
  need(context, "/usr/bin/python3");
  const code = `import getpass, os, pwd, grp, socket
print(getpass.getuser(), pwd.getpwuid(os.getuid()).pw_name, grp.getgrgid(os.getgid()).gr_name)
print(socket.gethostbyname("localhost"), socket.gethostbyname(socket.gethostname()))`;
  expect(await printed(context, { run: "python3 m.py" }, { "m.py": code })).toBe(
    "student student student\n127.0.0.1 127.0.0.1\n",
  );
});

const money = "System.out.print(java.text.NumberFormat.getCurrencyInstance().format(1234.5));";
const garbage =
  'String s = ""; for (int i = 0; i < 12000; i++) s += "0123456789"; System.out.print(s.length());';
const hoard =
  "var all = new java.util.ArrayList<int[]>(); for (int i = 0; i < 900; i++) all.add(new int[99999]);";

test.for([
  ["java M", money, {}, "$1,234.50"],
  ["java M", money, { env: { LANG: "en_GB.UTF-8" } }, "£1,234.50"],
  ["java M", garbage, { limits: { memoryMiB: 128, seconds: 9 } }, "120000"],
  ["java -XX:+UseParallelGC -Xmx64m M", "System.out.print(1);", {}, "1"],
  ["java M", hoard, { limits: { memoryMiB: 128, seconds: 9 } }, "memory-limit"],
])("%s with `%s` under %j gives %s", async ([run, body, config, expected], context) => {
  need(context, "javac");
  const files = { "M.java": `class M { public static void main(String[] a) { ${body} } }` };
  expect(await printed(context, { build: "javac M.java", run }, files, config)).toBe(expected);
});

test("Node's garbage does not count against the memory limit", async (context) => {
  const code = `const kept = [];
for (let i = 0; i < 3000; i++) kept[i % 400] = new Array(20000).fill(i);
console.log("done");`;
  const config = { limits: { memoryMiB: 256, seconds: 20 } };
  expect(await printed(context, { run: "node m.js" }, { "m.js": code }, config)).toBe("done\n");
});

test("without bubblewrap, two programs that use one file in /tmp do not meet", async (context) => {
  needRoot(context);
  const file = `/tmp/leaftest-${Math.random()}`;
  const script = `set -e; tr a-z A-Z > ${file}; sleep 0.2; cat ${file}`;
  const cwd = folder({ ...shout(), "in/a/main.sh": script, "in/b/main.sh": `${script} # b` });
  const { report } = await graded(cwd, [
    "class",
    "hw",
    "in",
    "--out",
    "o",
    "--no-sandbox",
    "--jobs=4",
  ]);
  expect(report.results.map(({ score }) => score)).toEqual([10, 10]);
});

test("without bubblewrap, a built program is run as it was made, at the path that it knows", async (context) => {
  need(context, "gcc");
  const build = `gcc -o prog main.c -DDIR='"'$PWD'"' && cksum prog > sum`;
  const code = `#include <stdlib.h>
int main() { return system("cd " DIR " && cksum prog | cmp - sum && tr a-z A-Z") != 0; }`;
  const cwd = folder({ ...shout({ submission: { build, run: "./prog" } }), "s/main.c": code });
  const score = async () => (await graded(cwd, ["check", "hw", "s", "--no-sandbox"])).score;
  expect(await score()).toBe(10);
  // The build now comes from the cache, and a new case makes it run again.
  write(cwd, shout({ submission: { build, run: "./prog" } }, ["three"]));
  expect(await score()).toBe(10);
});
