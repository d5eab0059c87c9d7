// What problem.yaml and DOMjudge's own files say about a problem, in either generation's keys.

import { decodeFile } from "@goldleaf/base";
import * as z from "zod";
import { fillConstants } from "./constants.ts";
import type { ProblemPackage } from "./package.ts";
import { words } from "./words.ts";

export interface Problem {
  title?: string;
  /** Whether the package has the older format, from before `problem_format_version`. */
  isLegacy: boolean;
  isScored: boolean;
  isInteractive: boolean;
  /** The package's own output validator judges, in place of a comparison. */
  hasValidator: boolean;
  /** That validator gives each case a score. */
  validatorScores: boolean;
  /** For the output validator, before those of a group. */
  flags: string[];
  limits: { seconds?: number; buildSeconds?: number; memoryMiB: number; outputKiB: number };
}

const seconds = z.number().positive().max(3600);

const limitsSchema = z.looseObject({
  time_limit: seconds.optional(),
  compilation_time: seconds.optional(),
  // The defaults are those that the format calls typical.
  memory: z.number().positive().max(65_536).default(2048),
  output: z.number().positive().default(8),
});

/** These change no grade. The copy of problem.yaml in the assignment keeps them. */
const descriptive = words.parse(
  "uuid version author credits source source_url license rights_owner keywords",
);

const problemSchema = z.object({
  ...(Object.fromEntries(descriptive.map((key) => [key, z.unknown().optional()])) as object),
  problem_format_version: z.string().default("legacy"),
  name: z.union([z.record(z.string(), z.coerce.string()), z.coerce.string()]).nullish(),
  type: words.default([]),
  validation: words.default([]),
  validator_flags: words.default([]),
  limits: limitsSchema.prefault({}),
  constants: z.record(z.string(), z.unknown()).default({}),
});

const knownKinds = ["pass-fail", "scoring", "interactive", "default", "custom", "score"];
const refusedKinds = ["multi-pass", "submit-answer"];
const maxOutputMiB = 64;

export function readProblem(source: ProblemPackage): Problem {
  const yaml = source.takeYaml("problem.yaml", problemSchema);
  const ini = readIni(source);
  const { limits, name } = yaml;
  source.leaveOutKeys("problem.yaml, under limits", limits, limitsSchema);
  if (limits.output > maxOutputMiB) source.leaveOut(`an output limit over ${maxOutputMiB} MiB`);
  fillConstants(source.tree, yaml.constants);

  const kinds = [...yaml.type, ...yaml.validation];
  refuseOtherKinds(kinds, source);

  const isLegacy = yaml.problem_format_version.startsWith("legacy");
  const isInteractive = kinds.includes("interactive");
  const holds = (dir: string) => source.namesIn(dir).length > 0;
  const hasValidator =
    isInteractive ||
    kinds.includes("custom") ||
    (!isLegacy && (holds("output_validator") || holds("output_validators")));
  const onServer = ["special_run", "special_compare"].find((key) => ini.get(key));
  if (onServer && !hasValidator) {
    const problem = `${onServer} names a program on a DOMjudge server, which the package lacks`;
    source.refuse("domjudge-problem.ini", problem);
  }

  const title = typeof name === "string" ? name : (name?.en ?? Object.values(name ?? {})[0]);
  return {
    title: title || ini.get("name") || undefined,
    isLegacy,
    isScored: kinds.includes("scoring"),
    isInteractive,
    hasValidator,
    validatorScores: kinds.includes("score"),
    flags: yaml.validator_flags,
    limits: {
      seconds: limits.time_limit ?? domjudgeTimeLimit(source, ini),
      buildSeconds: limits.compilation_time,
      memoryMiB: limits.memory,
      outputKiB: Math.min(limits.output, maxOutputMiB) * 1024,
    },
  };
}

function refuseOtherKinds(kinds: string[], source: ProblemPackage): void {
  const other = kinds.find((kind) => !knownKinds.includes(kind));
  if (other === undefined) return;
  const problem = refusedKinds.includes(other)
    ? `Goldleaf cannot grade a "${other}" problem`
    : `type and validation take the words ${knownKinds.join(", ")}, not "${other}"`;
  source.refuse("problem.yaml", problem);
}

const iniSchema = z.object({ name: z.string(), timelimit: z.string() });

function readIni(source: ProblemPackage): Map<string, string> {
  const text = decodeFile(source.takeFile("domjudge-problem.ini") ?? Buffer.alloc(0));
  const lines = text.matchAll(/^[ \t]*([\w-]+)[ \t]*=[ \t]*(?:(["'])(.*)\2|([^;\r\n]*))/gm);
  const ini = new Map(
    [...lines].map(([, key = "", , quoted, bare = ""]) => [key, quoted ?? bare.trim()]),
  );
  source.leaveOutKeys("domjudge-problem.ini", Object.fromEntries(ini), iniSchema);
  return ini;
}

function domjudgeTimeLimit(source: ProblemPackage, ini: Map<string, string>): number | undefined {
  const file = source.takeFile(".timelimit");
  const text = file ? decodeFile(file).trim() : ini.get("timelimit");
  if (text === undefined) return undefined;
  const problem = `the time limit must be a number of seconds, over 0 and at most 3600, not "${text}"`;
  return (
    seconds.safeParse(Number(text)).data ??
    source.refuse(file ? ".timelimit" : "domjudge-problem.ini", problem)
  );
}
