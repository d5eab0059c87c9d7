// A class of made-up submissions, graded cold and sandboxed, against its bare commands under xargs.
import { fs, os, path, YAML } from "zx";
import { programPath, scratch } from "../lib/repo.ts";
import { race, run } from "./measure.ts";

export interface SmallClass {
  students: number;
  /** The assignment's files. assignment.yaml is made of `config`. */
  files: Record<string, string>;
  config: object;
  /** Each student's files differ, so that no cache can stand in for the work. */
  submission(student: number): Record<string, string>;
  /** What a script would run in a copy of one submission. `$0` is the assignment's folder. */
  bare: string;
}

export function raceClass(smallClass: SmallClass, rounds: number) {
  const { ours, peer } = setUpClass(smallClass);
  return race(rounds, ours, peer);
}

/** Writes the class. `ours` grades it, and `peer` runs its bare commands. */
export function setUpClass({ students, files, config, submission, bare }: SmallClass) {
  const dir = scratch();
  const at = (...parts: string[]) => path.join(dir, ...parts);
  const write = (folder: string, some: Record<string, string>) => {
    for (const [name, text] of Object.entries(some)) fs.outputFileSync(at(folder, name), text);
  };
  write("hw", { ...files, "assignment.yaml": YAML.stringify({ version: 1, ...config }) });
  for (let n = 0; n < students; n++) write(`class/s${n}`, submission(n));

  async function ours(...flags: string[]) {
    for (const name of ["cache", "out"]) fs.removeSync(at(name));
    const { stdout } =
      await run`XDG_CACHE_HOME=${at("cache")} node ${programPath("grade")} class ${at("hw")} ${at("class")} --out ${at("out")} ${flags}`;
    if (!stdout.includes(`${students} with full marks`)) throw new Error(stdout);
  }
  // The sandbox has only the system's programs, so the peer gets the same ones.
  const script = `set -e; PATH=/usr/bin:/bin; cd "$(mktemp -d -p "$0/..")"; cp "$1"/* .; ${bare}`;
  const peer = () =>
    run`ls -d ${at("class")}/* | xargs -n 1 -P ${os.availableParallelism()} sh -c ${script} ${at("hw")} > /dev/null`;
  return { ours, peer };
}
