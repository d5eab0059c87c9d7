// A Cargo project, where the course has one file or a package of another name.

import { posix } from "node:path";
import type { Files } from "@goldleaf/base";
import { quote } from "shlex";
import { manifestKey, rustc } from "#languages";
import { type Adaptation, type ChooseCommands, changedFiles, programName } from "./project.ts";

const keyIn = (files: Files, key: string) => manifestKey(`${files.get("Cargo.toml") ?? ""}`, key);

const crateOf = (files: Files) => keyIn(files, "name")?.replaceAll("-", "_");

/** Without Cargo, neither a newer lock file nor a dependency that nothing uses can stop the build. */
export const rustCommands: ChooseCommands = async (project) => {
  const { own, places, commands, ask } = project;
  const [, usualEdition, wanted = ""] =
    /--edition (\d+) -o main (\S+)$/.exec(commands.build ?? "") ?? [];
  const main = places.get(wanted);
  if (main === undefined || commands.build !== rustc(wanted, usualEdition)) return undefined;
  const theirs = keyIn(own, "edition") ?? usualEdition;
  const isKnown =
    theirs === usualEdition ||
    (await ask(`rustc --edition ${theirs} --print sysroot`)).startsWith("/");
  const edition = isKnown ? theirs : usualEdition;
  const program = programName(project);
  const library = posix.join(posix.dirname(main), "lib.rs");
  const crate = own.has(library) ? crateOf(own) : undefined;
  const lines = [
    crate &&
      rustc(
        `--crate-type lib --crate-name ${crate} ${quote(library)}`,
        edition,
        `lib${crate}.rlib`,
      ),
    rustc(`${crate ? `--extern ${crate}=lib${crate}.rlib ` : ""}${quote(main)}`, edition, program),
  ];
  return { build: lines.filter(Boolean).join(" && "), run: `./${program}` };
};

/** The course's tests and commands use the course's name for the package. */
export const withCoursesPackageName: Adaptation = async ({ own, course }) => {
  const [theirs, ours] = [crateOf(own), crateOf(course)];
  if (theirs === undefined || ours === undefined || theirs === ours) return undefined;
  const files = new Map([
    ...changedFiles(own, /\.rs$/, (code) =>
      code.replace(
        new RegExp(`(?<![\\w:])${theirs}(?=::)|(?<=\\b(?:use|crate) )${theirs}\\b`, "g"),
        ours,
      ),
    ),
    ...changedFiles(own, /^Cargo\.toml$/, (text) =>
      text.replace(/^(name *= *)"[\w-]+"/m, `$1"${keyIn(course, "name")}"`),
    ),
  ]);
  return { files, note: `Graded your package ${theirs} under the course's name, ${ours}` };
};

/** A newer Cargo writes an edition and a lock file that an older one cannot read. */
export const withCoursesEdition: Adaptation = async ({ own, course }, output) => {
  if (!/failed to parse (manifest|lock file)|requires rustc/.test(output)) return undefined;
  const edition = keyIn(course, "edition") ?? "2021";
  const files = changedFiles(own, /^Cargo\.(toml|lock)$/, (text) =>
    text
      .replace(/^(edition *= *)"\d+"/m, `$1"${edition}"`)
      .replace(/^rust-version *=.*/m, "")
      .replace(/^version = \d+(?=\r?$)/m, "version = 3"),
  );
  return { files, note: `Built with the course's edition of Rust, ${edition}` };
};
