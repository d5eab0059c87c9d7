import type { Vocabulary } from "./vocabulary.ts";

/**
 * Lists the comparison keys that have no effect because of another of these `keys`, or because of the
 * `mode`.
 */
export function idleKeys(
  keys: Record<string, unknown>,
  mode: string | undefined,
  { modes }: Pick<Vocabulary, "modes">,
): [key: string, problem: string][] {
  const written = ["interact", "checker", "only", "tolerance", "anyOrder", "last"].filter(
    (key) => (keys[key] ?? false) !== false,
  );
  const [judge, ...others] = written;
  if (judge === "interact" || judge === "checker")
    return others.map((key) => [
      key,
      `"${key}" has no effect beside "${judge}", which judges the output`,
    ]);
  const { ignores = [] } = modes.find(({ name }) => name === mode) ?? {};
  return written
    .filter((key) => ignores.includes(key))
    .map((key) => [key, `"${key}" has no effect beside "compare: ${mode}"`]);
}
