import { quote } from "shlex";
import { entryPoint } from "./entry-point.ts";
import type { Language } from "./language.ts";
import { missingIn, namesIn } from "./logs.ts";
import { framesIn } from "./own-frames.ts";

export const rustc = (sources: string, edition = "2021", output = "main"): string =>
  `rustc -O -C overflow-checks=on --edition ${edition} -o ${output} ${sources}`;

/** The first value of this key in the text of a Cargo.toml. */
export const manifestKey = (manifest: string, key: string): string | undefined =>
  new RegExp(`^${key} *= *"([\\w-]+)"`, "m").exec(manifest)?.[1];

export const rust: Language = {
  name: "rust",
  title: "Rust",
  endings: [".rs"],
  defaults: {
    mainFile: "main.rs",
    build: rustc,
    run: "./main",
    commandsFor(files) {
      const main = entryPoint(files, /(?<!^build)\.rs$/, /^(pub )?fn main\s*\(/m);
      if (main === undefined) return undefined;
      const manifest = files.get("Cargo.toml") ?? "";
      const keyOf = (key: string) => manifestKey(manifest, key);
      // Without Cargo, it makes no difference what a student has called their package.
      const needsCargo =
        files.has("src/lib.rs") || /^\[dependencies(\.|\]\s*(#.*\s*)*\w)/m.test(manifest);
      return needsCargo
        ? { build: "cargo build --offline --release", run: `./target/release/${keyOf("name")}` }
        : { build: rustc(quote(main), keyOf("edition")), run: "./main" };
    },
    ignore: ["target"],
    seconds: 2,
    codes: ["rust"],
  },
  findToolchain: "rustc --print sysroot",
  usualTools: ["cargo", "rustc"],
  libraryFrame: /^\s+at \/rustc\//,
  importsByStem: true,
  modulesUsed: (code) => namesIn(code, /\bmod +(?:r#)?(\w+) *;/g),
  folderModule: "mod",
  manifests: ["Cargo.toml"],
  loadParser: async () => (await import("@lezer/rust")).parser,
  env: { CARGO_NET_OFFLINE: "true" },
  howToExit:
    "Look for a `process::exit` with another number than 0, or an `Err` that `main` returns.",
  errorAdvice: [
    [
      /index out of (bounds|range)/,
      "An index is past the end. With n items, the indexes are 0 to n - 1.",
    ],
  ],
  readError(stderr) {
    const overflow = /^thread .* has overflowed its stack/m.test(stderr);
    if (overflow) return { line: "a stack overflow", kind: "broken" };
    const said = readPanic(stderr);
    if (said === undefined) return undefined;
    return {
      line: `a panic (${said})`,
      kind: /^not (yet )?implemented/.test(said) ? "broken" : "exception",
    };
  },
  readStack: (output) => [
    ...framesIn(output, /^thread .* panicked at (?:'.*', )?(?<file>\S+\.rs):(?<line>\d+):\d+/gm),
    ...framesIn(
      output,
      /^ +\d+: (?:.*::)?(?:(?<name>\w+)|.*)\n +at (?<file>\S+\.rs):(?<line>\d+)/gm,
    ),
  ],
  // A module of std, such as `io`, is named in the same way if its `use` line is missing.
  absentPackage:
    /(?:undeclared crate or module|unlinked crate|cannot find module or crate|missing crate|no matching package named|can't find crate for) `(?!(?:char|cmp|collections|env|error|fmt|fs|io|iter|mem|num|ops|path|process|rc|str|sync|thread|time)`)([\w-]+)`/g,
  readMissing: (output) =>
    missingIn(output, "library", /no matching package named `(?<name>[\w-]+)`/g),
  readUnparsed: (output) => namesIn(output, /^error.*\n *--> (\S+\.rs):\d+/gm),
  readNotFound: (output) =>
    namesIn(output, /file not found for module `(\w+)`/g).map((name) => `${name}.rs`),
  encodingError: /stream did not contain valid UTF-8/,
  missingName: [
    /error\[E0432\]: unresolved imports? `\w+::(?:\w+::)*(?<name>\w+)`/,
    /error\[E04(?:12|22|25|33)\]: .*?(?:cannot find [\w ,]+|undeclared type) `(?<name>\w+)`/,
    /error\[E0599\]: no [\w ,]+ named `(?<name>\w+)`/,
  ],
  wrongSignature: [
    /error\[E0(?:061|308)\][\s\S]{0,900}?note: (?:associated )?(?:function|method) defined here[\s\S]{0,300}?\bfn (?<name>\w+)/,
    /error\[E06(?:03|24)\]: [\w ]+ `(?<name>\w+)` is private/,
  ],
  offline: {
    fails: /no matching package named|failed to (download|load source)|--offline was specified/,
    advice:
      "There is no network while grading. Run `cargo vendor` where there is one, and put vendor/ among the provided files, with the lines that it prints as .cargo/config.toml",
  },
  packages: { cargo: "cargo", rustc: "rustc" },
};

/** The message of the last panic. Before Rust 1.73 it came first, in quotes. */
export function readPanic(output: string): string | undefined {
  const panics =
    /^thread .* panicked at (?:'([\s\S]*?)', \S+:\d+:\d+$|.*:\n([\s\S]*?)(?=^(?:stack backtrace:|note: run with)|(?![\s\S])))/gm;
  const last = [...output.matchAll(panics)].at(-1);
  return last && (last[1] ?? last[2] ?? "").trim();
}
