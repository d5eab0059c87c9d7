// Bundles a package's programs: `bundle.ts NAME=ENTRY...` writes dist/NAME.cjs for each.
// One CommonJS file needs no node_modules, and Node starts it faster than ES modules.
// An entry that ends in .tsx is for the browser, and becomes dist/NAME.js.
import { type BuildOptions, build } from "esbuild";

const entries = process.argv.slice(2).map((pair) => pair.split("="));
const isForBrowser = ([, path]: string[]) => path?.endsWith(".tsx");
const common: BuildOptions = {
  outdir: "dist",
  bundle: true,
  minifyWhitespace: true,
  minifySyntax: true,
  jsx: "automatic",
  jsxImportSource: "preact",
  loader: { ".css": "text" },
  logLevel: "warning",
};

await build({
  ...common,
  entryPoints: Object.fromEntries(entries.filter(isForBrowser)),
  target: "es2023",
});
await build({
  ...common,
  entryPoints: Object.fromEntries(entries.filter((entry) => !isForBrowser(entry))),
  outExtension: { ".js": ".cjs" },
  platform: "node",
  target: "node20.19",
  format: "cjs",
  // Node wants a reporter of tests as the whole of module.exports.
  logOverride: { "commonjs-variable-in-esm": "silent" },
});
