// Installs each tarball, and the last commit by its git URL, into an empty folder, and uses it there.
import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { $, fs, path } from "zx";
import manifest from "../package.json" with { type: "json" };
import { root, scratch } from "./lib/repo.ts";
import { userEnv } from "./lib/user-env.ts";

const dir = scratch();
const env = { ...userEnv(), XDG_CACHE_HOME: path.join(dir, "cache") };

async function install(what: string) {
  const cwd = fs.mkdtempSync(path.join(dir, "user-"));
  fs.writeJsonSync(path.join(cwd, "package.json"), { type: "module" });
  const run = $({ cwd, env, quiet: true });
  await run`npm install ${what}`;
  return { cwd, run };
}

async function tryCommands(what: string): Promise<void> {
  const { run } = await install(what);
  for (const name of Object.keys(manifest.bin)) {
    assert.equal((await run`node_modules/.bin/${name} --version`).stdout.trim(), manifest.version);
  }
  // This runs `game` and `animal` too, as the references.
  assert.match((await run`node_modules/.bin/grade`).stdout, /✓ animal-game.*\n✓ card-game/);
  const example = "node_modules/goldleaf/fixtures/animal-game/examples/correct";
  assert.match((await run`node_modules/.bin/grade check animal-game ${example}`).stdout, /15\/15/);
  await run`PATH=node_modules/.bin:$PATH; grade new hw && grade verify hw && grade export gradescope hw --out a.zip`;
}

/** Type-checks a program against the library, and runs what that emits. */
async function tryLibrary(tarball: string, program: string, expected: string): Promise<void> {
  const { cwd, run } = await install(tarball);
  fs.writeFileSync(path.join(cwd, "use.ts"), program);
  await run`${path.join(root, "node_modules/.bin/tsc")} --strict --module nodenext use.ts`;
  assert.equal((await run`node use.js`).stdout.trim(), expected);
}

const packed = await $({
  env,
})`${path.join(root, "node_modules/.bin/tsx")} ${path.join(root, "scripts/pack.ts")} ${dir}`;
const [commands = "", bst = "", questionTree = ""] = packed.lines();
await tryCommands(commands);
await tryCommands(`git+${pathToFileURL(root).href.replace(/\/$/, "")}`);
await tryLibrary(
  bst,
  `import { AvlTree } from "@goldleaf/bst";
   const next: number | undefined = new AvlTree((a, b) => a - b, [3, 1, 2]).successor(1);
   console.log(String(next));`,
  "2",
);
await tryLibrary(
  questionTree,
  `import { emptyTree, serializeTree } from "@goldleaf/question-tree";
   const text: string = serializeTree(emptyTree());
   console.log(text);`,
  "N:\nN:\nN:",
);
console.log("The three tarballs and the git URL install and work.");
