// The list of languages, and the questions that are put to all of them at once.

import type { Tree } from "@goldleaf/base";
import type { Limits } from "@goldleaf/sandbox";
import { c } from "./c.ts";
import { cpp } from "./cpp.ts";
import { go } from "./go.ts";
import { java } from "./java.ts";
import {
  type FailedSubmission,
  type Language,
  memoryVariable,
  type OfferedLanguage,
  type SourceFile,
} from "./language.ts";
import { namesIn } from "./logs.ts";
import { make } from "./make.ts";
import { node } from "./node.ts";
import { perl } from "./perl.ts";
import { python } from "./python.ts";
import { ruby } from "./ruby.ts";
import { rust } from "./rust.ts";
import { shell } from "./shell.ts";

export const languages: Language[] = [
  c,
  cpp,
  make,
  java,
  python,
  node,
  rust,
  go,
  ruby,
  perl,
  shell,
];

export const offeredLanguages: OfferedLanguage[] = languages.flatMap((language) =>
  language.defaults ? { ...language, ...language.defaults } : [],
);

export const languageNames = offeredLanguages.map(({ name }) => name);

export const usualTools = languages.flatMap((language) => language.usualTools ?? []);

export const envToUnbuffer: Record<string, string> = Object.assign(
  {},
  ...languages.map((language) => language.envToUnbuffer),
);

export const isLibraryFrame = (line: string): boolean =>
  languages.some(({ libraryFrame }) => libraryFrame?.test(line));

export const packageOf = new Map(
  languages.flatMap(({ packages = {} }) => Object.entries(packages)),
);

/** Matches the name of every program that has a wrapper. */
export const wrappedNames = new RegExp(
  languages.flatMap(({ wrapper }) => wrapper?.names.source ?? []).join("|"),
);

/** The wrapper of each of these programs that has one, by name. */
export const wrappersFor = (programs: Map<string, string>): Record<string, string> =>
  Object.fromEntries(
    [...programs].flatMap(([name, path]) => {
      const wrapper = languages.find((language) => language.wrapper?.names.test(name))?.wrapper;
      return wrapper ? [[name, wrapper.script(path)]] : [];
    }),
  );

export const languageEnv = ({ memoryMiB }: Limits): Record<string, string> =>
  Object.assign(
    { [memoryVariable]: `${Math.floor(memoryMiB)}` },
    ...languages.map(({ env }) => env),
  );

/** The part of the languages' environment without which this source could behave differently. */
export const envToRepeat = (source: Tree): Record<string, string> =>
  Object.assign({}, ...languages.map(({ env, dependsOnEnv }) => dependsOnEnv?.(source) && env));

export const envToExposeRandomness = (round: number): Record<string, string> =>
  Object.assign({}, ...languages.map((language) => language.envToExposeRandomness?.(round)));

export const prepareSource = (tree: Tree): Tree =>
  languages.reduce((result, { prepare }) => prepare?.(result) ?? result, tree);

/** What the tools of any language cannot read in this file. */
export const quirksToRemove = (file: SourceFile) =>
  languages.flatMap((language) => language.unsupportedFileQuirks?.(file) ?? []);

export const readNotFound = (output: string) =>
  languages.flatMap((language) => language.readNotFound?.(output) ?? []);

export const readAbsentPackages = (output: string): string[] =>
  languages.flatMap(({ absentPackage }) => (absentPackage ? namesIn(output, absentPackage) : []));

export const readUnparsed = (output: string) =>
  languages.flatMap((language) => language.readUnparsed?.(output) ?? []);

export const explainByLanguage = (failed: FailedSubmission) =>
  languages.flatMap((language) => language.explain?.(failed) ?? []);

export const readError = (stderr: string) =>
  languages.map((language) => language.readError?.(stderr)).find(Boolean);

export const readStack = (output: string) =>
  languages.flatMap((language) => language.readStack?.(output) ?? []);

export const printsCaughtErrors = (source: Tree): boolean =>
  languages.some((language) => language.printsCaughtErrors?.(source));

export const readMissing = (output: string) =>
  languages.flatMap((language) => language.readMissing?.(output) ?? []);

/** What to do about a build that failed for want of the network. Undefined if it failed otherwise. */
export const offlineAdvice = (log: string): string | undefined =>
  languages.find(({ offline }) => offline?.fails.test(log))?.offline?.advice;

/** Whether an error says that code has read from an input which is empty. */
export const asksForInput = (error: string): boolean =>
  languages.some(({ noInput }) => noInput?.test(error));

/** What to look for, given the line that names an error. */
export const adviceOnError = (line: string): string | undefined =>
  languages.flatMap(({ errorAdvice = [] }) => errorAdvice).find(([error]) => error.test(line))?.[1];
