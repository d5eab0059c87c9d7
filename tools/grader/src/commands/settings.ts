import { spellInput } from "../engine/reproduce.ts";
import type { Settings } from "../engine/session.ts";
import { type CommonFlags, publicSeed } from "./flags.ts";
import { warn } from "./output.ts";

/** The engine's settings as the flags give them. Each command then adds its own. */
export const settingsFrom = (flags: CommonFlags): Settings => ({
  seed: flags.seed ?? publicSeed,
  jobs: flags.jobs,
  cache: flags.cache,
  groups: flags.group ?? [],
  bubblewrap: flags.sandbox ? "preferred" : "waived",
  valgrind: "preferred",
  toolchain: flags.toolchain ?? [],
  privatePaths: [],
  reproduce: spellInput,
  warn,
});
