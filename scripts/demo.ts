// `pnpm demo`: grades the card game's examples as if a class had handed them in.
import { pathToFileURL } from "node:url";
import { $, fs, path, which } from "zx";
import { writeExamples } from "./lib/examples.ts";
import { build, programPath, root } from "./lib/repo.ts";

await build();
const [submissions, out] = [path.join(root, "demo/submissions"), path.join(root, "demo/grades")];
fs.removeSync(submissions);
writeExamples(submissions);

// The examples are our own, so they may run without bubblewrap where there is none.
const hasSandbox = (await $({ nothrow: true, quiet: true })`bwrap --unshare-all --bind / / true`)
  .ok;
const flags = [
  "--out",
  out,
  "--release",
  "--seed",
  "demo",
  ...(hasSandbox ? [] : ["--no-sandbox"]),
];
if (!(await which("valgrind", { nothrow: true }))) {
  console.error("valgrind is not installed, so the memory group is left out.");
  flags.push(...["output", "edge", "random"].map((name) => `--group=${name}`));
}

const { exitCode } = await $({
  stdio: "inherit",
  nothrow: true,
})`node ${programPath("grade")} class card-game ${submissions} ${flags}`;
if (exitCode === 0) console.log(`\nOpen ${pathToFileURL(path.join(out, "index.html"))}`);
process.exitCode = exitCode ?? 1;
