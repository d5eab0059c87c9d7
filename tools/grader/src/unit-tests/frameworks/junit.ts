// JUnit 3, 4 and 5, through JUnit 5's launcher. Neither Maven nor Gradle is run.

import { filesOf } from "@goldleaf/base";
import { resultsPath } from "@goldleaf/sandbox";
import { needsProgram, requestFile } from "./drivers.ts";
import { readEvents, type UnitTest } from "./events.ts";
import type { Framework, Project, Suite } from "./framework.ts";
import { compileJava, isJavaSource, quickStart } from "./java-build.ts";
import { javaCalls, replayRequest } from "./java-calls.ts";
import { jarOf, librariesFor } from "./java-class-path.ts";
import { javaImpostors } from "./java-sources.ts";
import { plainJunit, tryJunit } from "./junit-console.ts";

export const junit: Framework = {
  name: "junit",
  title: "JUnit",
  language: "java",
  compiles: true,
  calls: javaCalls,
  impostors: javaImpostors,
  settings: /(^|\/)(junit-platform\.properties|module-info\.java|META-INF\/services\/.*)$/,
  mayHoldTests: isJavaSource,
  looksLikeTests,
  needs: (provided) => [
    needsProgram("javac", "default-jdk-headless"),
    ...librariesFor(provided).map(({ name, jar, parts, package: pack }) => ({
      name,
      probe: [jar, ...(parts ? ["junit4"] : [])]
        .map((library) => `test -e ${jarOf(library)}`)
        .join(" && "),
      package: pack,
    })),
  ],
  build,
  plain: plainJunit,
  tryIt: tryJunit,
};

/** A class may inherit all its tests. A suite would only run other classes' tests a second time. */
function looksLikeTests(path: string, code: string): boolean {
  return (
    path.endsWith(".java") &&
    !/@(Suite|SuiteClasses|SelectClasses)\b/.test(code) &&
    /@[\w.]*Test|\bextends\s+[\w.]*Test/.test(code)
  );
}

async function build(project: Project): Promise<Suite> {
  const { program, classPath, sourceOfClass, unbuilt, errorsIn } = await compileJava(project);
  const classesIn = (file: string) =>
    [...sourceOfClass].flatMap(([name, source]) => (source === file ? name : []));
  // A helper that no test uses need not compile. If it may hold tests, the plain command also fails, and
  // names it.
  const isNeeded = (file: string) =>
    project.knownTests?.some((test) => test.file === file) ??
    looksLikeTests(file, `${filesOf(project.tree).get(file)}`);
  return {
    program,
    unbuilt: new Map([...unbuilt].filter(([file]) => isNeeded(file))),
    errorsIn,
    replay: (scripts) => ({
      argv: ["java", quickStart, "-ea", "-cp", classPath, "goldleaf.Replay", resultsPath],
      files: requestFile(replayRequest(scripts)),
      reportsLive: true,
    }),
    hasQuickStart: true,
    batches: (tests) => [tests],
    command: ({ files, wanted, quick }) => ({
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
      files: requestFile((wanted?.map(requestLine) ?? files.flatMap(classesIn)).join("\n")),
      stopSignal: "SIGTERM",
      reportsLive: true,
    }),
    read: async (outcome) =>
      readEvents(outcome).map((event) =>
        event.event === "start" && event.test
          ? { ...event, test: { ...event.test, file: sourceOfClass.get(classIn(event.id)) ?? "" } }
          : event,
      ),
  };
}

const requestLine = ({ id, place }: UnitTest) => [id.join("/"), place ?? []].flat().join("\t");

/** The outermost class of the test that has this unique id. */
const classIn = (id: string[]) => /^\[\w+:(.*)\]$/.exec(id[1] ?? "")?.[1] ?? "";
