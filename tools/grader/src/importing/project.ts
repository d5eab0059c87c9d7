// Imports a Maven, Gradle, CMake, Cargo or Go project with tests. The build tool's own files are only
// read.

import { partOf, textOf } from "@goldleaf/base";
import { namesIn } from "#languages";
import type { Course, Importer, Plan } from "./plan.ts";
import { findUnitTests, type UnitTests, unitTestGroups, workBeside } from "./unit-tests.ts";

const manifests: Record<string, string> = {
  "pom.xml": "Maven",
  "build.gradle": "Gradle",
  "build.gradle.kts": "Gradle",
  "CMakeLists.txt": "CMake",
  "Cargo.toml": "Cargo",
  "go.mod": "Go",
};

export const project: Importer = (course) => {
  const trees = [course.tree, ...course.versions.map(({ tree }) => tree)];
  const manifest = Object.keys(manifests).find((name) => trees.some((tree) => tree.has(name)));
  const found = manifest && findUnitTests(course);
  if (!manifest || !found) return undefined;
  const tests = withoutOwnMain(found);
  const planned = unitTestGroups(
    tests,
    usesSanitizers(course) && tests.framework.isWatchable ? { sanitize: true } : {},
  );
  const work = workBeside(course.tree, found.tree, tests.framework);
  const inline = [...work.keys()].filter(
    (path) =>
      tests.framework.language === "rust" &&
      tests.framework.looksLikeTests?.(path, textOf(work, path)),
  );
  return {
    origin: `a ${manifests[manifest]} project`,
    language: course.language ?? tests.framework.language,
    env: compilerOptions(course),
    ...planned,
    work,
    notCarried: [
      ...planned.notCarried,
      ...librariesOf(course),
      ...inline.map(
        (path) =>
          `The tests within ${path} are in a file that students write, so they earn nothing. Move them to DIR/tests/tests/.`,
      ),
      ...[...found.tree.keys()]
        .filter((path) => !tests.tree.has(path))
        .map(
          (path) =>
            `${path} only starts the tests, which Goldleaf does itself. There is nothing to do.`,
        ),
    ],
  };
};

/**
 * Drops a file with the tests' own `main`, which often hooks into the sanitizers and links only with
 * them. One that sets up the tests is kept.
 */
function withoutOwnMain(tests: UnitTests): UnitTests {
  const isMain = (path: string) =>
    /RUN_ALL_TESTS\s*\(/.test(textOf(tests.tree, path)) &&
    !/Environment/.test(textOf(tests.tree, path)) &&
    !tests.testFiles.includes(path);
  return { ...tests, tree: partOf(tests.tree, (path) => !isMain(path)) };
}

const usesSanitizers = ({ tree }: Course) =>
  ["CMakeLists.txt", "CMakePresets.json"].some((name) =>
    /^[^#\n]*-fsanitize=\S*address/m.test(textOf(tree, name)),
  );

/** CMake's definitions, and a standard that is newer than the usual one. */
function compilerOptions({ tree }: Course): Plan["env"] {
  const lists = textOf(tree, "CMakeLists.txt");
  const definitions = namesIn(
    lists,
    /^(?:add_definitions|add_compile_definitions|target_compile_definitions)\(((?:.|\n)*?)\)/gm,
  )
    .flatMap((words) => words.replace(/^.*?(PRIVATE|PUBLIC)/s, "").split(/\s+/))
    .flatMap((word) => /^(?:-D)?(\w+(=[\w.]+)?)$/.exec(word)?.[1] ?? []);
  const options = [
    ...definitions.map((definition) => `-D${definition}`),
    ...(/CXX_STANDARD\s+2[36]/.test(lists) ? ["-std=gnu++2b"] : []),
  ];
  return options.length > 0 ? { CXXFLAGS: options.join(" ") } : undefined;
}

/** The libraries that Maven or Gradle would have downloaded, and that Goldleaf does not know. */
export function librariesOf({ tree }: Course): string[] {
  const names = [
    ...namesIn(
      textOf(tree, "pom.xml").replace(/<!--[\s\S]*?-->/g, ""),
      /<dependency>[\s\S]*?<artifactId>(.*?)</g,
    ),
    ...namesIn(
      textOf(tree, "build.gradle") + textOf(tree, "build.gradle.kts"),
      /^\s*\w*(?:mplementation|ompile|untimeOnly)\W+[\w.-]+:([\w.-]+)/gm,
    ),
  ].filter((name) => !/junit|assertj|hamcrest|mockito/.test(name));
  return names.length > 0
    ? [
        `The build downloads ${names.join(", ")}, and there is no network while grading. If the code needs that, put its jars in DIR/tests/.`,
      ]
    : [];
}
