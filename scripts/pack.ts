// `pnpm tarballs DIR`: packs the commands and the two libraries, as they would be published.
import { $, fs, path } from "zx";
import { root } from "./lib/repo.ts";

const out = path.resolve(process.env.INIT_CWD ?? ".", process.argv[2] ?? ".");
fs.ensureDirSync(out);
for (const dir of [".", "packages/bst", "packages/question-tree"]) {
  const { stdout } = await $({
    cwd: path.join(root, dir),
    quiet: true,
  })`npm pack --pack-destination ${out}`;
  console.log(path.join(out, stdout.trim().split("\n").at(-1) ?? ""));
}
