// Bundles a package's programs: `bundle.ts NAME=ENTRY...` writes dist/NAME.cjs for each.
// One CommonJS file needs no node_modules, and Node starts it faster than ES modules.
import { build } from "esbuild";

await build({
  entryPoints: Object.fromEntries(process.argv.slice(2).map((pair) => pair.split("="))),
  outdir: "dist",
  outExtension: { ".js": ".cjs" },
  bundle: true,
  platform: "node",
  target: "node20.19",
  format: "cjs",
  minifyWhitespace: true,
  minifySyntax: true,
  jsx: "automatic",
  jsxImportSource: "preact",
  loader: { ".css": "text" },
  logLevel: "warning",
  // Node wants a reporter of tests as the whole of module.exports.
  logOverride: { "commonjs-variable-in-esm": "silent" },
});
