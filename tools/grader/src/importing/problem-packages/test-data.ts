// A package's data/ folder: its cases, and the settings that each folder hands down to them.

import type { Tree } from "@goldleaf/base";
import * as z from "zod";
import type { ProblemPackage } from "./package.ts";
import type { Problem } from "./problem.ts";
import { words } from "./words.ts";

export interface PackageCase {
  /** From data/, with no ending: `secret/small/01`. */
  path: string;
  input: Buffer;
  answer?: Buffer;
  args: string[];
  files: Tree;
  outputFlags: string[];
  /** For every input validator, or for each by its name. */
  inputFlags: string[] | Record<string, string[]>;
}

export interface DataFolder {
  /** From data/: `secret/small`. */
  path: string;
  /** What the folder's own YAML file says. */
  own: Settings;
  /** The folder's own settings, merged over those of the folders around it. */
  settings: Settings;
  cases: PackageCase[];
  /** The subfolders that contain a case at any depth. */
  folders: DataFolder[];
}

const anyWords = z.union([words, z.array(z.coerce.string())]);
const inputFlags = z.union([anyWords, z.record(z.string(), anyWords)]);

const caseSchema = z.object({
  args: words.optional(),
  output_validator_args: words.optional(),
  input_validator_args: inputFlags.optional(),
});

const settingsSchema = caseSchema.extend({
  max_score: z.union([z.number().min(0), z.literal("unbounded")]).optional(),
  score_aggregation: z.enum(["pass-fail", "sum", "min"]).optional(),
  require_pass: words.optional(),
  // The older format's keys.
  output_validator_flags: words.optional(),
  input_validator_flags: inputFlags.optional(),
  accept_score: z.number().min(0).optional(),
  range: words.optional(),
  grader_flags: words.optional(),
  grading: z.enum(["default", "custom"]).optional(),
  on_reject: z.enum(["break", "continue"]).optional(),
});

export type Settings = z.output<typeof settingsSchema>;

export const casesIn = ({ cases, folders }: DataFolder): PackageCase[] => [
  ...cases,
  ...folders.flatMap(casesIn),
];

/** The folder data/, with sample/ and secret/ as its only parts. */
export function readTestData(source: ProblemPackage, problem: Problem): DataFolder {
  const top = ownSettings(source, "data");
  const folders = ["sample", "secret"].flatMap((path) => readFolder(path, top));
  return folders.length > 0
    ? { path: "", own: top, settings: top, cases: [], folders }
    : source.refuse("data", "there is no case, such as secret/1.in with secret/1.ans");

  function readFolder(path: string, inherited: Settings): DataFolder[] {
    const dir = `data/${path}`;
    const own = ownSettings(source, dir);
    const settings = { ...inherited, ...own };
    const names = source.namesIn(dir);
    const isFile = (name: string) => source.tree.has(`${dir}/${name}`);
    const cases = names
      .filter((name) => isFile(name) && name.endsWith(".in"))
      .map((name) => readCase(`${path}/${name.slice(0, -".in".length)}`, settings));
    const folders = names
      .filter((name) => !isFile(name) && !name.endsWith(".files"))
      .flatMap((name) => readFolder(`${path}/${name}`, settings));
    return cases.length + folders.length > 0 ? [{ path, own, settings, cases, folders }] : [];
  }

  function readCase(path: string, inherited: Settings): PackageCase {
    const base = `data/${path}`;
    const settings = { ...inherited, ...source.takeYaml(`${base}.yaml`, caseSchema) };
    const answer = source.takeFile(`${base}.ans`);
    if (answer === undefined && !problem.isInteractive) {
      source.refuse(`${base}.in`, "this case has no .ans file beside it");
    }
    const outputFlags = settings.output_validator_args ?? settings.output_validator_flags ?? [];
    return {
      path,
      input: source.takeFile(`${base}.in`) ?? Buffer.alloc(0),
      answer,
      args: settings.args ?? [],
      files: source.takeFolder(`${base}.files`),
      outputFlags: [...problem.flags, ...outputFlags],
      inputFlags: settings.input_validator_args ?? settings.input_validator_flags ?? [],
    };
  }
}

const ownSettings = (source: ProblemPackage, dir: string): Settings => ({
  ...source.takeYaml(`${dir}/testdata.yaml`, settingsSchema),
  ...source.takeYaml(`${dir}/test_group.yaml`, settingsSchema),
});

/** Cases that count together. */
export interface Subtask {
  /** The path of the subtask's folder, relative to data/. */
  path: string;
  cases: PackageCase[];
  points: number;
  allOrNothing: boolean;
}
