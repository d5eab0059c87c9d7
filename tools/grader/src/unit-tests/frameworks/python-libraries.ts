// A student's file never takes the place of a library that the framework or the tests import.

import { filesOf } from "@goldleaf/base";
import { join as joinWords } from "shlex";
import { languageOf } from "#languages";
import type { Framework } from "./framework.ts";

/** Imports those of the given modules that exist, and lists every module that is then loaded. */
const listModules = `import importlib, sys
for name in sys.argv[1:]:
    try:
        importlib.import_module(name)
    except BaseException:
        pass
with open("modules", "w") as file:
    print(*{name.partition(".")[0] for name in sys.modules}, file=file)`;

/** Python imports the first two automatically. The last makes pytest treat the whole folder as a package. */
const readUnasked = ["sitecustomize", "usercustomize", "__init__"];

const moduleOf = (path: string) => /^(\w+)(\.py$|\/)/.exec(path)?.[1] ?? "";

/** `libraries` are the modules that the framework itself imports. */
export const pythonImpostors =
  (...libraries: string[]): Framework["impostors"] =>
  async ({ extra, given, buildOnce }) => {
    const modules = [...extra.keys()].filter((path) => /^\w+(\/__init__)?\.py$/.test(path));
    if (modules.length === 0) return [];
    const imported = [...given]
      .filter(([path]) => path.endsWith(".py"))
      .flatMap(([path, bytes]) => languageOf(path)?.modulesUsed?.(`${bytes}`, path) ?? []);
    const names = [...new Set([...libraries, ...imported])];
    const { made } = await buildOnce(
      new Map(),
      joinWords(["python3", "-c", listModules, ...names]),
    );
    const taken = [...readUnasked, ...`${filesOf(made).get("modules")}`.split(/\s+/)];
    const impostors = modules.map(moduleOf).filter((name) => taken.includes(name));
    return [...extra.keys()].filter((path) => impostors.includes(moduleOf(path)));
  };
