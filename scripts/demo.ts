// `pnpm demo`: imports examples/unit-tests, grades its class, and shows a bug that the tests miss.
import { pathToFileURL } from "node:url";
import { $, chalk, fs, path } from "zx";
import { build, programPath, root } from "./lib/repo.ts";

const addedGroup = "  - { name: style, points: 2, manual: true }\n";

await build();
const cwd = path.join(root, "demo");
fs.removeSync(cwd);
// The example's assignment.yaml is left behind, to show how the import writes one.
const examples = path.join(root, "examples");
for (const name of ["solution", "starter", "tests"])
  fs.copySync(path.join(examples, "unit-tests", name), path.join(cwd, "course", name));
fs.copySync(path.join(examples, "classes/unit-tests"), path.join(cwd, "submissions"));

async function grade(...args: string[]) {
  console.log(chalk.bold(`\n$ grade ${args.join(" ")}`));
  const options = { cwd, stdio: "inherit", nothrow: true } as const;
  const { exitCode } = await $(options)`node ${programPath("grade")} ${args}`;
  if (exitCode !== 0) process.exit(exitCode ?? 1);
}

await grade("new", "lab", "--from", "course");
console.log(`\nOne line is added to lab/assignment.yaml:\n${addedGroup.trimEnd()}`);
fs.appendFileSync(path.join(cwd, "lab/assignment.yaml"), addedGroup);

// The submissions are our own, so they may run without bubblewrap where there is none.
const sandbox = await $({ nothrow: true, quiet: true })`bwrap --unshare-all --bind / / true`;
await grade(
  "class",
  "lab",
  "submissions",
  "--out",
  "grades",
  ...(sandbox.ok ? [] : ["--no-sandbox"]),
);
await grade("check", "lab", "submissions/drops-ties");

console.log(`\nThe class's page: ${pathToFileURL(path.join(cwd, "grades/index.html"))}`);
console.log("To mark the class: pnpm grade mark demo/grades");
