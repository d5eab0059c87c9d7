// The jars and folders that Java's tests are compiled and run with.

import { type Files, filesOf } from "@goldleaf/base";
import { anySourceHas } from "./drivers.ts";
import type { ProjectFiles } from "./framework.ts";

export const jarOf = (name: string) => `/usr/share/java/${name}.jar`;

/**
 * The system's jars. `used` matches a test that needs the library, and `given` matches the name of a
 * provided copy.
 */
const libraries = [
  {
    name: "JUnit",
    jar: "junit-platform-console-standalone",
    // Before Debian 12 and Ubuntu 24.04, that jar does not put the others on the class path, and the
    // package junit5 does not install junit4.
    parts:
      `junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-vintage-engine junit4 hamcrest-core
      junit-platform-commons junit-platform-console junit-platform-engine junit-platform-launcher apiguardian-api
      opentest4j univocity-parsers`.split(/\s+/),
    package: "junit5 junit4",
    used: /^/,
    given: /console-standalone/,
  },
  {
    name: "AssertJ",
    jar: "assertj-core",
    package: "libassertj-core-java",
    used: /org\.assertj\./,
    given: /assertj/,
  },
  {
    name: "Hamcrest",
    jar: "hamcrest",
    package: "libhamcrest-java",
    used: /org\.hamcrest\./,
    given: /hamcrest/,
  },
  {
    name: "Mockito",
    jar: "mockito-core",
    package: "libmockito-java",
    used: /org\.mockito\./,
    given: /mockito/,
  },
];

const jarsIn = (files: Files) => [...files.keys()].filter((path) => path.endsWith(".jar"));

export const librariesFor = (provided: Files) =>
  libraries.filter(
    ({ used, given }) =>
      anySourceHas(provided, used) && !jarsIn(provided).some((jar) => given.test(jar)),
  );

const providedIn = ({ tree, own }: ProjectFiles): Files =>
  new Map([...filesOf(tree)].filter(([path]) => !own.has(path)));

/** The system's JUnit comes first, so that an older provided one cannot be mixed with its launcher. */
export const classPathOf = (project: ProjectFiles, { isShort = false } = {}) =>
  [
    ...librariesFor(providedIn(project)).flatMap(({ jar, parts = [] }) =>
      [jar, ...(isShort ? [] : parts)].map(jarOf),
    ),
    ...jarsIn(providedIn(project)),
  ].join(":");

export const resources = "src/test/resources:src/main/resources:.";
