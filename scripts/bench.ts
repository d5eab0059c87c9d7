// `pnpm bench [NAME...]` runs the benchmarks of docs/contributing/benchmarks.md: all, or the named ones.
import { argv, os } from "zx";
import { build } from "./lib/repo.ts";

const known = [
  "game",
  "verify",
  "class",
  "small",
  "containers",
  "catch2",
  "frameworks",
  "decoys",
  "first-failure",
  "scale",
  "publish",
  "mark",
  "similarity",
  "shrink",
  "vary",
  "beyond",
  "seeds",
  "trees",
  "animal",
];
const wanted = argv._.length > 0 ? argv._ : known;
const unknown = wanted.find((name) => !known.includes(name));
if (unknown !== undefined) {
  console.error(`There is no benchmark "${unknown}". There are: ${known.join(", ")}.`);
  process.exit(2);
}

await build();
console.log(`Node ${process.version}, ${os.availableParallelism()} x ${os.cpus()[0]?.model}`);
for (const name of wanted) await import(`./bench/${name}.ts`);
