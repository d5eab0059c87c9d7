// The `checker`, `interact` and `validator` of assignment.yaml. Each is one command, so where a
// package needs several runs, a small shell script makes them.

import { fileEntry, type Tree } from "@goldleaf/base";
import { join as joinWords, quote } from "shlex";
import type { PackageCase } from "./test-data.ts";
import type { Validator } from "./validators.ts";

export interface ValidatorCommand {
  command: string;
  /** The validators that it starts, and its script if it has one. */
  files: Tree;
}

/** Every one of the validators must accept. */
export function outputCommand(validators: Validator[]): ValidatorCommand {
  const [only, other] = validators;
  if (only && !other) return { command: inAssignment(only), files: only.files };
  return scripted("validators/output.sh", validators, [
    "# An output is right if every validator exits with 42.",
    'accepts() { "$@" < "$stdin"; status=$?; [ $status = 42 ] || exit $status; }',
    ...validators.map((validator) => `accepts ${inScript(validator)} "$@"`),
    "exit 42",
  ]);
}

/** The flags of an output validator come after the three files that it is given. */
export const withFlags = (command: string, flags: string[]): string =>
  flags.length > 0 ? `${command} {files} ${joinWords(flags)}` : command;

/** An input is legal if every validator accepts it, under the flags of any one of the cases. */
export function inputCommand(validators: Validator[], cases: PackageCase[]) {
  const [only, other] = validators;
  if (only === undefined) return undefined;
  const callsFor = (spell: (validator: Validator) => string, { inputFlags }: PackageCase) =>
    validators.map((validator) => {
      const byName = new Map(
        Array.isArray(inputFlags) ? [[validator.name, inputFlags]] : Object.entries(inputFlags),
      );
      return [spell(validator), ...(byName.get(validator.name) ?? []).map(quote)].join(" ");
    });
  const [command, ...others] = new Set(
    cases.flatMap((testCase) => callsFor(inAssignment, testCase)),
  );
  if (command && !other && others.length === 0) return { command, files: only.files };

  const lines = cases.map((testCase) =>
    [...callsFor(inScript, testCase).map((call) => `accepts ${call} "$@"`), "exit 42"].join(" && "),
  );
  return scripted("validators/input.sh", validators, [
    "# An input is legal if every validator on one of these lines accepts it.",
    'accepts() { "$@" < "$stdin"; case $? in 0 | 42) ;; *) return 1 ;; esac; }',
    ...new Set(lines),
    "exit 43",
  ]);
}

const inAssignment = ({ starter, path }: Validator): string =>
  [...starter, `{assignment}/${quote(path)}`].join(" ");

const inScript = ({ starter, path }: Validator): string =>
  [...starter, `"$assignment"/${quote(path)}`].join(" ");

function scripted(path: string, validators: Validator[], lines: string[]): ValidatorCommand {
  const start = [
    'assignment=$(dirname "$0")/..',
    "stdin=$(mktemp) || exit 1",
    `trap 'rm -f "$stdin"' EXIT`,
    'cat > "$stdin"',
    "",
  ];
  const script = fileEntry(`${[...start, ...lines].join("\n")}\n`);
  const files = new Map([
    ...validators.flatMap(({ files }) => [...files]),
    [path, script] as const,
  ]);
  return { command: `sh {assignment}/${path}`, files };
}
