import type { Vocabulary } from "./vocabulary.ts";

/** The keys of comparison that another of these `keys`, or the `mode`, leaves without effect. */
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
