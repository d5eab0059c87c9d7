// Part of `pnpm lint`. The grader's folders form layers, and each may import only the ones before it.
import { fs, glob, path } from "zx";
import { root } from "./lib/repo.ts";

const layers = [
  ["model"],
  ["base"],
  ["assignment"],
  ["intake"],
  ["sandbox"],
  ["build"],
  ["languages"],
  ["compare"],
  ["inputs"],
  ["checks"],
  ["score"],
  ["similarity"],
  ["grading"],
  ["report"],
  ["gradebook", "export", "starting"],
  ["semester"],
  ["cli"],
];
const rankOf = (folder: string) => layers.findIndex((layer) => layer.includes(folder));

function* breachesIn(file: string, code: string): Generator<string> {
  const [folder = ""] = file.split("/");
  if (rankOf(folder) === -1) yield "lies in no layer; see scripts/check-layers.ts";
  for (const [, name = ""] of code.matchAll(/(?:from |import ?\(?)"([^"\n]+)"/g)) {
    const target = name.startsWith(".")
      ? path.posix.join(file, "..", name).split("/")[0]
      : undefined;
    if (folder === "model" && target !== "model")
      yield `imports ${name}, but model/ imports nothing`;
    if (target && rankOf(target) > rankOf(folder))
      yield `imports ${target}/, which is a later layer`;
    if (/^(execa|node:child_process)$/.test(name) && folder !== "sandbox") {
      yield `imports ${name}, but only sandbox/ starts processes`;
    }
  }
  // The runner is a program of its own.
  const mayKnowProcess = folder === "cli" || file.startsWith("sandbox/runner/");
  if (!mayKnowProcess && /(?<![\w/-])process\.[a-z]|"node:process"/.test(code)) {
    yield "uses `process`, which only cli/ may";
  }
}

const source = process.argv[2] ?? path.join(root, "tools/grader/src");
for (const file of glob.sync("**/*.{ts,tsx}", { cwd: source }).sort()) {
  for (const breach of breachesIn(file, fs.readFileSync(path.join(source, file), "utf8"))) {
    console.error(`${file} ${breach}`);
    process.exitCode = 1;
  }
}
