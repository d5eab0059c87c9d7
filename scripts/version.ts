// `pnpm bump`: applies the changesets. They cannot version the root package, so it follows the rest.
import { $, fs, path } from "zx";
import { root } from "./lib/repo.ts";

const run = $({ cwd: root, preferLocal: true, stdio: "inherit" });
await run`changeset version`;
const { version } = fs.readJsonSync(path.join(root, "tools/grader/package.json"));
await run`npm pkg set version=${version}`;
