// One assignment in Rust, with right and wrong submissions.
import { under } from "../../helpers.ts";

const manifest = (name, edition = "2021", rest = "") =>
  `[package]\nname = "${name}"\nversion = "0.1.0"\nedition = "${edition}"\n\n[dependencies]\n${rest}`;

const libWith = (product, top = "") =>
  `${top}pub fn add(a: i64, b: i64) -> i64 { a + b }\npub fn mul(a: i64, b: i64) -> i64 { ${product} }\n`;
const lib = libWith("a * b");
const stale = libWith("a + b");
const mainFor = (
  path,
  print = 'println!("{}\\n{}", add(n[0], n[1]), mul(n[0], n[1]));',
) => `use ${path}::{add, mul};
fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let n: Vec<i64> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();
    ${print}
}
`;
const main = mainFor("calc");
const project = { "Cargo.toml": manifest("calc"), "src/lib.rs": lib, "src/main.rs": main };
const productWith = (sign) => `pub fn product(a: i64, b: i64) -> i64 { a ${sign} b }\n`;

export default {
  language: "rust",
  tests: "cargo",
  solution: project,
  provide: {
    "tests/calc.rs": `use calc::{add, mul};
#[test]
fn adds() { assert_eq!(add(3, 4), 7); }
#[test]
fn multiplies() { assert_eq!(mul(3, 4), 12); }
#[test]
fn multiplies_by_zero() { assert_eq!(mul(0, 5), 0); }
`,
  },
  right: {
    "cargo-new-own-name": {
      plain: "cd my-homework && cargo run -q",
      files: under("my-homework", {
        ".gitignore": "/target\n",
        "Cargo.toml": manifest("my-homework", "2024"),
        "Cargo.lock": 'version = 4\n\n[[package]]\nname = "my-homework"\nversion = "0.1.0"\n',
        "src/lib.rs": lib,
        "src/main.rs": mainFor("my_homework"),
        "target/CACHEDIR.TAG": "Signature: 8a477f597d28d172789f06886806bc55\n",
        "target/debug/my-homework.d": "target/debug/my-homework: src/lib.rs src/main.rs\n",
      }),
    },
    "vscode-history": {
      plain: "cargo run -q",
      files: {
        ...project,
        ".vscode/settings.json": '{ "rust-analyzer.check.command": "clippy" }\n',
        ".history/src/lib_20261005160000.rs": stale,
        "src/lib copy.rs": stale,
        "src/main_old.rs": 'fn main() { println!("Hello, world!"); }\n',
        "src/tempCodeRunnerFile.rs": "add(n[0],",
      },
    },
    "nested-modules": {
      plain: "cargo run -q",
      files: {
        ...project,
        "src/lib.rs": "mod ops;\npub use ops::{add, mul};\n",
        "src/ops/mod.rs": libWith("helpers::product(a, b)", "mod helpers;\n"),
        "src/ops/helpers.rs": productWith("*"),
        ...under("backup", { ...project, "src/lib.rs": stale }),
      },
    },
    "main-in-bin": {
      plain: "cargo run -q",
      files: {
        "Cargo.toml": manifest("calc"),
        "src/lib.rs": lib,
        "src/bin/calculator.rs": main,
        ".idea/calc.iml": '<module type="EMPTY_MODULE" version="4" />\n',
      },
    },
    // The student's own tests and example call a function that is gone.
    "stale-own-tests": {
      plain: "cargo run -q",
      files: {
        ...project,
        "src/lib.rs": `${lib}#[cfg(test)]\nmod tests {\n    #[test]\n    fn it_works() { assert_eq!(super::sum(2, 2), 4); }\n}\n`,
        "tests/mine.rs": "#[test]\nfn sums() { assert_eq!(calc::sum(1, 1), 2); }\n",
        "examples/try.rs": 'fn main() { println!("{}", calc::sum(1, 1)); }\n',
      },
    },
    "src-beside-data": {
      plain: 'cd "Lab 1/lab1" && cargo run -q',
      files: under("Lab 1/lab1", {
        "Cargo.toml": manifest("lab1", "2021", '\n[lib]\nname = "calc"\n'),
        "src/lib.rs": lib,
        "src/main.rs": mainFor(
          "calc",
          'let format = std::fs::read_to_string("data/format.txt").unwrap();\n    print!("{}", format.replace("SUM", &add(n[0], n[1]).to_string()).replace("PRODUCT", &mul(n[0], n[1]).to_string()));',
        ),
        "data/format.txt": "SUM\nPRODUCT\n",
      }),
    },
    "replit-mod-lib": {
      plain: "cargo run -q",
      files: {
        ".replit": 'run = "cargo run"\nentrypoint = "src/main.rs"\n',
        "replit.nix": "{ pkgs }: { deps = [ pkgs.cargo ]; }\n",
        "Cargo.toml": manifest("my-project"),
        "src/lib.rs": lib,
        "src/main.rs": `mod lib;\n${mainFor("lib")}`,
      },
    },
    "helper-crate": {
      plain: "cargo run -q",
      files: {
        ...project,
        "Cargo.toml": manifest("calc", "2021", 'helpers = { path = "helpers" }\n'),
        "src/lib.rs": libWith("helpers::product(a, b)"),
        "helpers/Cargo.toml": manifest("helpers"),
        "helpers/src/lib.rs": productWith("*"),
      },
    },
    "scratch-binary": {
      plain: "cargo run -q --bin hw1",
      files: {
        "Cargo.toml": manifest("hw1"),
        "src/lib.rs": "pub mod calc;\npub use calc::*;\n",
        "src/calc.rs": lib,
        "src/main.rs": mainFor("hw1::calc"),
        "src/bin/scratch.rs": 'fn main() { let x: i64 = "3"; }\n',
      },
    },
  },
  wrong: {
    "wrong-module": { ...project, "src/lib.rs": stale, ...under("backup", project) },
    "wrong-helper": {
      ...project,
      "src/lib.rs": libWith("helpers::product(a, b)", "mod helpers;\n"),
      "src/helpers.rs": productWith("+"),
      "src/helpers_old.rs": productWith("*"),
      "old/helpers.rs": productWith("*"),
    },
  },
};
