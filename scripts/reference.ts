// `pnpm reference`: writes the manual's two generated pages. A test fails while they are out of date.
import { fs, path } from "zx";
import { referencePages } from "./lib/reference-pages.ts";
import { build, root } from "./lib/repo.ts";

await build();
for (const [name, text] of Object.entries(await referencePages()))
  fs.writeFileSync(path.join(root, name), text);
