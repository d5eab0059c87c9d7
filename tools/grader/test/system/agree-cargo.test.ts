// Each way to write a test that Rust's reference and Cargo's page on targets describe.
import { test } from "vitest";
import { expectAgreement } from "./agreement.ts";
import { needLab } from "./labs.ts";

const calc = (body) => ({
  "Cargo.toml": `[package]
name = "calc"
version = "0.1.0"
edition = "2021"
[[test]]
name = "renamed"
path = "checks/listed.rs"
[[test]]
name = "script"
harness = false
`,
  // The crate's own tests, the one in a comment too, are not provided.
  "src/lib.rs": `/// \`\`\`
/// panic!();
/// \`\`\`
pub fn square(n: i32) -> i32 { ${body} }
#[cfg(test)] mod given;
#[cfg(test)] #[path = "moved_tests.rs"] mod moved;
#[cfg(test)] mod mine { #[test] fn fails() { panic!() } }`,
  "tests/mine.rs": "#[test] fn fails() { panic!() }",
});

const fails = "#[test] fn three() { assert_eq!(calc::square(3), 9); }";

// The wrong `square` is right for 0 and 2.
const rows = [
  [
    "tests/kinds.rs",
    `use calc::square;
mod common;
#[test] fn two() { assert_eq!(square(2), 4); }
#[test] fn two_and_one() { assert_eq!(square(3), 9); }
#[test] fn três() { assert_eq!(square(3), 9); }
#[test] fn r#match() {}
#[test] #[should_panic] fn panics() { assert_eq!(square(3), 6); }
#[test] #[should_panic(expected = "is 9")] fn panics_with_words() { panic!("it is {}", square(3)); }
#[test] fn returns() -> Result<(), String> { if square(3) == 9 { Ok(()) } else { Err("no".into()) } }
#[test] #[ignore] fn ignored() { panic!() }
#[test] #[ignore = "slow"] fn ignored_with_reason() { panic!() }
#[test] #[cfg(windows)] fn elsewhere() { panic!() }
#[test] fn knows_its_package() { assert!(std::path::Path::new(&std::env::var("CARGO_MANIFEST_DIR").unwrap()).join("Cargo.toml").exists()); }
mod inner { #[test] fn two() { assert_eq!(calc::square(2), 4); } }`,
    10,
    6,
  ],
  [
    "tests/by_macro.rs",
    "#[macro_use] mod common;\nsquares!(of_two, 2);\nsquares!(of_three, 3);",
    3,
    2,
  ],
  ["tests/folder/main.rs", fails, 1, 1],
  ["checks/listed.rs", fails, 1, 1],
  ["src/given.rs", fails.replace("calc", "crate"), 1, 1],
  ["src/moved_tests.rs", "#[test] fn two() { assert_eq!(crate::square(2), 4); }", 1, 0],
];

const others = {
  "tests/script.rs": "fn main() {}",
  "tests/common/mod.rs": `${fails}
macro_rules! squares { ($name:ident, $n:expr) => { #[test] fn $name() { assert_eq!(calc::square($n), $n * $n); } }; }`,
};

test("cargo test and our driver agree", { timeout: 600_000 }, async (context) => {
  needLab(context, "cargo");
  await expectAgreement({
    language: "rust",
    tests: "cargo",
    solution: calc("n * n"),
    wrong: calc("n * 2"),
    rows,
    others,
    skipped: ["ignored", "ignored_with_reason", "tests/script.rs"],
  });
});
