// Compiles a Java submission with its tests. A source that does not compile is left out.

import { filesOf, type Tree } from "@goldleaf/base";
import { join as joinWords, quote } from "shlex";
import { requireBuilt } from "#build";
import { driversOf, unbuiltIn } from "./drivers.ts";
import type { BuildError, Project, ProjectFiles } from "./framework.ts";
import { classPathOf, resources } from "./java-class-path.ts";

/** With this option the JVM starts in half the time, but runs code more slowly. */
export const quickStart = "-XX:TieredStopAtLevel=1";

/** The tests run on the class path, where a module's declaration would only hide JUnit from them. */
export const isJavaSource = (path: string): boolean => /(?<!module-info)\.java$/.test(path);

export const sourcesIn = ({ tree }: ProjectFiles): string[] =>
  [...filesOf(tree).keys()].filter(isJavaSource);

/** What GoldleafCompile.java reports. */
interface Compiled {
  classes?: Record<string, string>;
  errors?: Record<string, BuildError[]>;
}

export async function compileJava(project: Project) {
  const path = classPathOf(project);
  const jars: Tree = new Map(
    [...project.tree].filter(([name]) => name.endsWith(".jar") && !project.own.has(name)),
  );
  const drivers = await project.buildOnce(
    new Map([...driversOf("java"), ...jars]),
    `javac -J${quickStart} -nowarn -cp ${quote(path)} -d .goldleaf/driver .goldleaf/*.java`,
  );
  const absent = project.expected.filter((name) => isJavaSource(name) && !project.tree.has(name));
  const own = [...sourcesIn(project).filter((source) => project.own.has(source)), ...absent];
  const provided = sourcesIn(project).filter((source) => !project.own.has(source));
  const line = `java ${quickStart} -cp .goldleaf/driver GoldleafCompile ${joinWords([`${path}:.goldleaf/driver`, ...own, "--", ...provided])}`;
  const program = project.programWith(requireBuilt(drivers, "the driver of JUnit"), line);
  const report = filesOf((await program.build()).tree).get(".goldleaf/compiled.json");
  const { classes = {}, errors = {} }: Compiled = JSON.parse(report?.toString() ?? "{}");
  return {
    program,
    classPath: `.goldleaf/driver:.goldleaf/classes:${path}:${resources}`,
    sourceOfClass: new Map(Object.entries(classes)),
    unbuilt: await unbuiltIn(program, project.testFiles),
    errorsIn: (file: string) => errors[file] ?? [],
  };
}
