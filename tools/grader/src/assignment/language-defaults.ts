// Fills in the defaults that follow from `language` and from a framework's name. A key that the
// instructor wrote takes priority.
import { posix, resolve } from "node:path";
import { filesOf, isInside, readTree } from "@goldleaf/base";
import ignoreLibrary from "ignore";
import { codeOf, isGeneratedFolder, languageOf, offeredLanguages } from "#languages";
import { isFolder } from "./locate.ts";
import type { Config, GroupConfig } from "./schema.ts";
import type { Vocabulary } from "./vocabulary.ts";
import type { KeyPath } from "./yaml-file.ts";

/** The CPU time of one unit test, unless assignment.yaml sets a limit. */
const secondsPerTest = 5;

type IsWritten = (path: KeyPath) => boolean;

/** The configuration with the defaults, and the keys of `submission` that they gave a value. */
export function withLanguageDefaults(
  config: Config,
  dir: string,
  vocabulary: Vocabulary,
  isWritten: IsWritten,
) {
  const groups = config.groups.map((keys) => {
    const isNamed =
      keys &&
      vocabulary.kinds.some(
        (kind) => (keys as GroupConfig)[kind.key] !== undefined && kind.needs(keys).framework,
      );
    return isNamed && !isWritten(["limits", "seconds"])
      ? { ...keys, limits: { seconds: secondsPerTest, ...keys.limits } }
      : keys;
  });
  const language = offeredLanguages.find(({ name }) => name === config.language);
  if (language === undefined) return { config: { ...config, groups }, chosen: [] };

  const filesIn = (name: string | undefined) => {
    const path = name === undefined ? undefined : resolve(dir, name);
    return path && isFolder(path) && !isInside(dir, path) ? [...filesOf(readTree(path))] : [];
  };
  const { submission } = config;
  const ignore = isWritten(["submission", "ignore"]) ? submission.ignore : language.ignore;
  const isIgnored = ignoreLibrary().add(ignore);
  const tests = new Set(
    config.groups.flatMap((keys) => filesIn(keys?.provide)).map(([path]) => path),
  );
  const common = filesIn(submission.provide);
  const work = filesIn(config.solution ?? config.starter).filter(
    ([path]) =>
      !isIgnored.ignores(path) &&
      !tests.has(path) &&
      !path.split("/").some((name) => name.startsWith(".") || isGeneratedFolder(name)),
  );
  const isSource = (path: string) => languageOf(path)?.loadParser === language.loadParser;
  const sources = work
    .map(([path]) => path)
    .filter((path) => isSource(path) && !common.some(([other]) => other === path));
  const code = new Map(
    [...work, ...common]
      .filter(([path]) => isSource(path) || path.endsWith(".toml"))
      .map(([path, bytes]) => [path, codeOf(path, bytes)]),
  );
  // With no other evidence, the program is the one required file, or the language's usual main file.
  const [mainFile = language.mainFile] = submission.files;
  const usual = {
    build: language.build?.(mainFile),
    run: language.run
      .replace(language.mainFile, mainFile)
      .replace(/ Main$/, ` ${posix.parse(mainFile).name}`),
  };
  const isRun = groups.some(
    (keys) =>
      keys &&
      vocabulary.kinds.some(
        (kind) => (keys as GroupConfig)[kind.key] !== undefined && kind.needs(keys).run,
      ),
  );
  const commands = code.size > 0 ? language.commandsFor(code) : isRun ? usual : undefined;
  const depth = (path: string) => path.split("/").length;
  const defaults = {
    files: sources.sort((a, b) => depth(a) - depth(b)),
    build: commands?.build,
    // An instructor's own build may produce a different program than the language's default build
    // would.
    run: isRun || !isWritten(["submission", "build"]) ? commands?.run : undefined,
  };
  const chosen = Object.entries(defaults).filter(
    ([key, value]) => value?.length && !isWritten(["submission", key]),
  );
  const limits = {
    ...config.limits,
    ...(!isWritten(["limits", "seconds"]) && { seconds: language.seconds }),
  };
  return {
    config: {
      ...config,
      groups,
      limits,
      submission: { ...submission, ignore, ...Object.fromEntries(chosen) },
    },
    chosen: chosen.map(([key]) => key as keyof typeof defaults),
  };
}
