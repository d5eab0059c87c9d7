// Undoes what an IDE adds to a Java source file.

import { posix } from "node:path";
import { escapeRegExp } from "@goldleaf/base";
import { packageIn } from "#languages";
import { type Adaptation, changedFiles } from "./project.ts";

/** An IDE gives the classes a package of its own choosing, in which the course's tests do not find them. */
export const withCoursesPackage: Adaptation = async ({ own, course, places }) => {
  const pairs = [...places].flatMap(([wanted, path]) => {
    const beside = [...course.keys()].find(
      (other) => other.endsWith(".java") && posix.dirname(other) === posix.dirname(wanted),
    );
    const [theirs, ours] = [own.get(path), course.get(wanted) ?? course.get(beside ?? "")];
    return path.endsWith(".java") && theirs && ours
      ? [[packageIn(theirs), packageIn(ours)] as const]
      : [];
  });
  const moves = new Map(pairs.filter(([theirs, ours]) => theirs !== ours));
  const hasOneMeaning = pairs.every(([theirs, ours]) => (moves.get(theirs) ?? theirs) === ours);
  if (moves.size === 0 || !hasOneMeaning) return undefined;

  const names = [...moves.keys()].filter(Boolean).sort().reverse().map(escapeRegExp).join("|");
  const imports = new RegExp(`\\bimport\\s+(static\\s+)?(${names})\\.(?=[A-Z*])([^;]*);`, "g");
  const files = changedFiles(own, /\.java$/, (code, path) => {
    const imported = code.replace(imports, (line, isStatic = "", theirs: string, rest) => {
      const ours = moves.get(theirs);
      return ours === undefined ? line : ours && `import ${isStatic}${ours}.${rest};`;
    });
    const theirs = packageIn(own.get(path) as Buffer);
    const ours = moves.get(theirs);
    if (ours === undefined) return imported;
    const line = ours && `package ${ours};`;
    return theirs
      ? imported.replace(/^([ \t]*)package\s+[\w.]+\s*;/m, `$1${line}`)
      : `${line} ${imported}`;
  });
  const placesOf = (names: Iterable<string>) =>
    [...new Set(names)].map((name) => (name ? `the package ${name}` : "no package")).join(" and ");
  return {
    files,
    note: `Graded your classes in ${placesOf(moves.values())}, although you put them in ${placesOf(moves.keys())}`,
  };
};

/** IntelliJ suggests these annotations from a library of its own. They do nothing in a running program. */
export const withoutJetBrainsAnnotations: Adaptation = async ({ own }, output) => {
  if (!output.includes("org.jetbrains.annotations")) return undefined;
  const annotation =
    /@(org\.jetbrains\.annotations\.\w+|NotNull|Nullable|Contract|NonNls|Unmodifiable(View)?|Range|TestOnly)\b([ \t]*\(("(\\.|[^"\\\n])*"|[^()"\n])*\))?/g;
  const files = changedFiles(own, /\.java$/, (code) =>
    code.includes("org.jetbrains.annotations")
      ? code.replace(/\bimport\s+org\.jetbrains\.annotations\.[\w*]+;/g, "").replace(annotation, "")
      : code,
  );
  return {
    files,
    note: "Graded without IntelliJ's annotations, such as @NotNull, which the grader does not have",
  };
};
