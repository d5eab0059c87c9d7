import { randomBytes } from "node:crypto";
import { availableParallelism } from "node:os";
import { type Command, InvalidArgumentError, Option } from "commander";

export interface OutputFlags {
  json?: boolean;
  junit?: string;
}

export interface CommonFlags extends OutputFlags {
  group?: string[];
  seed?: string;
  jobs: number;
  cache: boolean;
  sandbox: boolean;
  container?: boolean;
  toolchain?: string[];
}

/** The default seed where inputs need not be secret, so that a student and a tutor get the same inputs. */
export const publicSeed = "public";

export const defaultJobs = Math.min(availableParallelism(), 128);

export const secretSeed = (): string => randomBytes(10).toString("hex");

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export const wholeNumber = (least: number, most: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
};

export function seedText(text: string): string {
  if (/^[^-\s].{0,199}$/.test(text) && text === text.trim()) return text;
  throw new InvalidArgumentError("It must be 1 to 200 characters, and not start with a dash.");
}

export function minutes(text: string): number {
  if (Number(text) > 0 && Number(text) <= 40) return Number(text);
  throw new InvalidArgumentError("It must be over 0 and at most 40, Gradescope's longest timeout.");
}

export const withOutputFlags = (command: Command): Command =>
  command
    .option("--json", "print the report as JSON, and nothing else (staff only: has hidden groups)")
    .option("--junit <file>", "also write the report as JUnit XML (staff only: has hidden groups)");

export const withPublishFlags = (command: Command): Command =>
  command
    .option("--release", "put the hidden groups into the students' feedback")
    .option("--gradebook <file>", "a learning system's gradebook file, to fill in with the grades")
    .option("--column <name>", "the gradebook's column for this assignment")
    .option("--keep-grades", "leave the gradebook's filled cells alone");

export const toolchainOption = (): Option =>
  new Option(
    "--toolchain <dir>",
    "a folder outside /usr that programs need; may be repeated",
  ).argParser(collect);

export const containerOption = (): Option =>
  new Option("--container", "run everything in Docker or Podman").conflicts("sandbox");

export const withCommonFlags = (command: Command): Command =>
  withOutputFlags(command)
    .option("--group <name>", "only this group; may be repeated", collect)
    .option("--seed <text>", "the seed for generated inputs", seedText)
    .addOption(
      new Option("--jobs <n>", "programs to run at once")
        .argParser(wholeNumber(1, 128))
        .default(defaultJobs, "the number of CPUs"),
    )
    .addOption(toolchainOption())
    .option("--no-cache", "ignore cached results, as verify always does")
    .addOption(containerOption())
    .option("--no-sandbox", "run without a sandbox, one program at a time");
