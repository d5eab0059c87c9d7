// Changes an input without using its shape. Only a validator can say whether the result is legal.

import { splitLines } from "@goldleaf/base";
import type { Input } from "../input.ts";
import type { Random } from "../random.ts";

export function rawChange(inputs: Input[], random: Random): Input {
  const [input, other] = [random.pick(inputs), random.pick(inputs)];
  const name = random.pick([...input.files.keys(), ...(input.stdin.length > 0 ? [undefined] : [])]);
  const linesOf = ({ files, stdin }: Input) =>
    splitLines(((name === undefined ? stdin : files.get(name)) ?? "").toString("latin1"));
  let lines = linesOf(input);
  for (let left = random.int(1, 3); left > 0; left--)
    lines = changed(lines, linesOf(other), random);
  const bytes = Buffer.from(lines.join(""), "latin1");
  return name === undefined
    ? { ...input, stdin: bytes }
    : { ...input, files: new Map(input.files).set(name, bytes) };
}

function changed(lines: string[], theirs: string[], random: Random): string[] {
  const at = random.int(0, lines.length - 1);
  const [size, from] = [random.pick([1, 1, 2, 3, 4, 6]), random.int(0, theirs.length - 1)];
  const tokens = (lines[at] ?? "").split(/(-?\d+|[A-Za-z]+)/);
  const place = 2 * random.int(0, (tokens.length - 3) / 2) + 1;
  const old = tokens[place] ?? "";
  const number = Number(old);
  const words =
    [...lines, ...theirs].join("").match(Number.isNaN(number) ? /[A-Za-z]+/g : /-?\d+/g) ?? [];
  const near = Number.isNaN(number)
    ? [old.slice(1), old + old]
    : [0, 1, -1, number + 1, number - 1, -number, 10 * number];
  const token = `${random.pick([random.pick(words) ?? old, random.pick<string | number>(near)])}`;
  const edit = () => lines.toSpliced(at, 1, tokens.toSpliced(place, 1, token).join(""));
  return random.pick([
    edit,
    edit,
    edit,
    () => lines.toSpliced(at, size),
    () => lines.toSpliced(at, 0, ...lines.slice(at, at + size)),
    () => lines.toSpliced(at, random.pick([0, size]), ...theirs.slice(from, from + size)),
    () => [...lines.slice(0, at), ...theirs.slice(from)],
  ])();
}
