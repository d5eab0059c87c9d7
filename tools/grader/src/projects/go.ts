// A Go project: the package that starts it, and its go.mod.

import { posix } from "node:path";
import { escapeRegExp } from "@goldleaf/base";
import { quote } from "shlex";
import type { OfferedLanguage } from "#languages";
import {
  type Adaptation,
  type ChooseCommands,
  changedFiles,
  fitsTemplate,
  programName,
} from "./project.ts";

/** `go build` finds the program's other packages by itself. */
export const goCommands =
  ({ build }: OfferedLanguage): ChooseCommands =>
  async (project) => {
    const { commands, places, has } = project;
    if (build === undefined || !fitsTemplate(commands.build, build)) return undefined;
    const wantedFolder = posix.dirname(commands.build?.split(" ").at(-1) ?? "");
    const [, main] = [...places].find(([path]) => posix.dirname(path) === wantedFolder) ?? [];
    if (main === undefined) return undefined;
    const folder = quote(posix.dirname(main).replace(/^(?!\.$)/, "./"));
    const program = programName(project);
    const line = build(has("go.mod") ? folder : `${folder}/*.go`);
    return { build: line.replace("-o main", `-o ${program}`), run: `./${program}` };
  };

/** `go mod init` writes the version of the student's own Go, which an older one refuses. */
export const withCoursesGoVersion: Adaptation = async ({ own, ask }) => {
  const asked = /^go +1\.(\d+)/m.exec(`${own.get("go.mod")}`)?.[1];
  if (asked === undefined) return undefined;
  const minor = /go1\.(\d+)/.exec(await ask("cd / && go env GOVERSION"))?.[1];
  if (minor === undefined || Number(asked) < Number(minor)) return undefined;
  const files = changedFiles(own, /^go\.mod$/, (text) =>
    text.replace(/^go +1\.\S+/m, `go 1.${minor}`).replace(/^toolchain +\S+/m, ""),
  );
  return { files, note: `Built with Go 1.${minor}, although your go.mod asks for a later version` };
};

/** The course's tests import the course's module, so the student's packages get that name too. */
export const withCoursesModuleName: Adaptation = async ({ own, course }) => {
  const [theirs, ours] = [own, course].map(
    (files) => /^module +"?([^\s"]+)/m.exec(`${files.get("go.mod")}`)?.[1],
  );
  if (theirs === undefined || ours === undefined || theirs === ours) return undefined;
  const name = new RegExp(
    `(?<=^module +"?)${escapeRegExp(theirs)}|(?<=^(?:import)?[ \\t\\w.(]*")${escapeRegExp(theirs)}(?=[/"])`,
    "gm",
  );
  const files = changedFiles(own, /\.go$|^go\.mod$/, (code) => code.replace(name, () => ours));
  return files.size > 1
    ? { files, note: `Graded your module ${theirs} under the course's name, ${ours}` }
    : undefined;
};
