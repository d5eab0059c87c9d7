// JUnit 4 and 5, through JUnit 5's launcher. Neither Maven nor Gradle is run.

import { filesOf } from "@goldleaf/base";
import { resultsPath } from "@goldleaf/sandbox";
import { join as joinWords, quote } from "shlex";
import { classNameOf, filesUsedBy, languageOf } from "#languages";
import { needsProgram, requestFile } from "./drivers.ts";
import { readEvents } from "./events.ts";
import type { Framework, Project, ProjectFiles, Suite } from "./framework.ts";
import { compileJava, quickStart, sourcesIn } from "./java-build.ts";
import { javaCalls, replayRequest } from "./java-calls.ts";
import { classPathOf, jarOf, librariesFor, resources } from "./java-class-path.ts";

export const junit: Framework = {
  name: "junit",
  title: "JUnit",
  language: "java",
  compiles: true,
  calls: javaCalls,
  settings: /(^|\/)(junit-platform\.properties|module-info\.java|META-INF\/services\/.*)$/,
  // A class may inherit all its tests. A suite would only run other classes' tests a second time.
  mayHoldTests: (path, code) =>
    path.endsWith(".java") &&
    !/@(Suite|SuiteClasses|SelectClasses)\b/.test(code) &&
    /@\w*Test|\bextends\s+\w*Test/.test(code),
  looksLikeTests: (path, code) =>
    path.endsWith(".java") &&
    !/@(Suite|SuiteClasses|SelectClasses)\b/.test(code) &&
    /@\w*Test|\bextends\s+\w*Test/.test(code),
  needs: (provided) => [
    needsProgram("javac", "default-jdk-headless"),
    ...librariesFor(provided).map(({ name, jar, package: pack }) => ({
      name,
      probe: `test -e ${jarOf(jar)}`,
      package: pack,
    })),
  ],
  build,
  tryIt({ id }, project) {
    const sources = sourcesFor(id, project);
    const [, ...classes] = id.flatMap(
      (part) => /^\[(?:engine|class|nested-class|runner):(.*)\]$/.exec(part)?.[1] ?? [],
    );
    const method = id
      .flatMap(
        (part) =>
          /^\[(?:method|test-template|test-factory):(.*)\]$|^\[test:(\w+)/
            .exec(part)
            ?.slice(1)
            .find(Boolean) ?? [],
      )
      .at(-1);
    const selector = quote(`${classes.join("$")}#${decodeURIComponent(method ?? "")}`);
    const path = classPathOf(project);
    return `javac -g -encoding UTF-8 -cp ${quote(path)} -d .classes ${sources} && java -ea -cp ${quote(`.classes:${path}:${resources}`)} org.junit.platform.console.ConsoleLauncher -m ${selector}`;
  },
};

/** Every source but the other test files, which need not compile for this test to run. */
function sourcesFor(id: string[], project: ProjectFiles): string {
  const file = fileOfClass(classIn(id), project) ?? "";
  const uses = filesUsedBy(file, filesOf(project.tree).get(file)?.toString() ?? "");
  return joinWords(
    sourcesIn(project).filter(
      (path) => path === file || uses(path) || !project.testFiles.includes(path),
    ),
  );
}

/** The outermost class of the test that has this unique id. */
const classIn = (id: string[]) => /^\[\w+:([^$]*).*\]$/.exec(id[1] ?? "")?.[1] ?? "";

const classesByFile = new WeakMap<ProjectFiles, [file: string, name: string][]>();

function classesOf(project: ProjectFiles) {
  const files = filesOf(project.tree);
  const classes =
    classesByFile.get(project) ??
    project.testFiles.flatMap((file) => {
      const code = files.get(file)?.toString() ?? "";
      const declared = languageOf(file)?.namesDeclared?.(code) ?? [];
      return [...new Set([file, ...declared])].map((name): [string, string] => [
        file,
        classNameOf(name, code),
      ]);
    });
  classesByFile.set(project, classes);
  return classes;
}

const fileOfClass = (name: string, project: ProjectFiles) =>
  classesOf(project).find(([, one]) => one === name)?.[0];

async function build(project: Project): Promise<Suite> {
  const { program, classPath, sourceOfClass, ...errors } = await compileJava(project);
  return {
    program,
    ...errors,
    replay: (scripts) => ({
      argv: ["java", quickStart, "-ea", "-cp", classPath, "goldleaf.Replay", resultsPath],
      files: requestFile(replayRequest(scripts)),
      reportsLive: true,
    }),
    hasQuickStart: true,
    batches: (tests) => [tests],
    command({ wanted, quick }) {
      const all = [...new Set(classesOf(project).map(([, name]) => name))].filter((name) =>
        sourceOfClass.has(name),
      );
      return {
        argv: [
          "java",
          ...(quick ? [quickStart] : []),
          "-ea",
          "-XX:-OmitStackTraceInFastThrow",
          "-cp",
          classPath,
          "GoldleafJunit",
          resultsPath,
        ],
        files: requestFile((wanted?.map(({ id }) => id.join("/")) ?? all).join("\n")),
        stopSignal: "SIGTERM",
        reportsLive: true,
      };
    },
    read: async (outcome) =>
      readEvents(outcome).map((one) =>
        one.event === "start" && one.test
          ? { ...one, test: { ...one.test, file: fileOfClass(classIn(one.id), project) ?? "" } }
          : one,
      ),
  };
}
