// Jest runs each file only after Babel, or another configured tool, has transformed it.
import { readFileSync } from "node:fs";
import { SourceMap } from "node:module";
import { resolve } from "node:path";
import { emit, type request } from "./events.ts";
import { requireFromJest } from "./jest-modules.ts";

export interface Runtime {
  unstable_shouldLoadAsEsm(path: string): boolean;
}

async function transform(path: string, config: object, runtime: Runtime) {
  const transformer = await requireFromJest("@jest/transform").createScriptTransformer(config);
  const isModule = runtime.unstable_shouldLoadAsEsm(path);
  return transformer[isModule ? "transformAsync" : "transform"](path, {
    supportsDynamicImport: "SourceTextModule" in require("node:vm"),
    supportsExportNamespaceFrom: isModule,
    supportsStaticESM: isModule,
    supportsTopLevelAwait: isModule,
  });
}

/** Babel can take seconds to load its presets, which must not count as the student's time. */
export async function warmUp(testPath: string, config: object, runtime: Runtime): Promise<void> {
  await transform(testPath, config, runtime).catch((error) => {
    // Any other error comes again as the file is loaded.
    if (!/MODULE_NOT_FOUND/.test(error?.code)) return;
    const [said] = error.message.split(/\n| imported from /);
    const message = `${said}. Install the packages that Jest's configuration needs with npm, in the folder of assignment.yaml.`;
    emit({ event: "broken", message });
  });
}

/** The stack that Node prints for a hang has the lines of the transformed code. This gives the source's. */
export async function originalFrames(
  frames: NonNullable<typeof request.locate>,
  config: object,
  runtime: Runtime,
) {
  const found = [];
  for (const { file, line, column } of frames) {
    const { sourceMapPath } = await transform(resolve(file), config, runtime);
    const map = sourceMapPath && new SourceMap(JSON.parse(readFileSync(sourceMapPath, "utf8")));
    const original = map ? map.findEntry(line - 1, column - 1).originalLine + 1 : line;
    if (original) found.push({ file, line: original });
  }
  return found;
}
