// Builds tests in C++. The instructor's sources take the longest, so each is compiled in a folder that
// holds only what it includes. Students whose headers are the same then share its object.

import { posix } from "node:path";
import { type Files, fileEntry, filesOf, type Tree, type TreeEntry } from "@goldleaf/base";
import { join as joinWords, quote } from "shlex";
import { includeOptions } from "#languages";
import { driversOf, unbuiltIn } from "./drivers.ts";
import type { Project, ProjectFiles } from "./framework.ts";
import { whereObject } from "./native-stack.ts";

export const isCppSource = (path: string): boolean => /\.(c|cc|cpp|cxx|C)$/.test(path);

/** Finds a framework that lies in a toolchain's folder, all of which are on the PATH. */
export const findFrameworks = `for dir in $(echo "$PATH" | tr : ' '); do
  [ -d "$dir/include/catch2" ] || [ -d "$dir/include/gtest" ] || continue
  headersAt="$headersAt -isystem $dir/include" librariesAt="$librariesAt -L$dir/lib -Wl,-rpath,$dir/lib"
done`;

export const includesFor = ({ tree, own, expected }: ProjectFiles): string =>
  includeOptions([...expected, ...[...tree.keys()].filter((path) => !own.has(path))]);

/** Defines `compile SOURCE OBJECT`. Catch2 would take over the signals, and hide where a crash was. */
const preamble = (project: ProjectFiles) => `${findFrameworks}
compile() {
  case $1 in *.c) compiler="gcc -std=gnu17 $CFLAGS" ;; *) compiler="g++ -std=gnu++20 $headersAt $CXXFLAGS" ;; esac
  $compiler -DCATCH_CONFIG_NO_POSIX_SIGNALS -w ${includesFor(project)} -c "./$1" -o "$2"
}`;

export interface BuildRules {
  /** A source with a `main`, for tests that have none. Undefined if one of the libraries has it. */
  main?(project: ProjectFiles): { path: string; code: string } | undefined;
  /** Matches a source of the instructor's that has its own `main` for the tests. */
  ownMain: RegExp;
  /** Changes a source of the instructor's before it is compiled. */
  adapt?(code: string): string;
  libraries(project: ProjectFiles): string;
}

export async function buildCppTests(
  project: Project,
  rules: BuildRules,
  programOf: (file: string) => string,
) {
  const files = filesOf(project.tree);
  const sources = [...files.keys()].filter(isCppSource);
  const given = sources.filter((path) => !project.own.has(path));
  for (const path of given)
    files.set(
      path,
      Buffer.from(rules.adapt?.(`${files.get(path)}`) ?? (files.get(path) as Buffer)),
    );
  const hasMain = (path: string) => rules.ownMain.test(`${files.get(path)}`);
  const helpers = given.filter((path) => !project.testFiles.includes(path));
  const ours =
    helpers.some(hasMain) || project.testFiles.every(hasMain) ? undefined : rules.main?.(project);
  if (ours) files.set(ours.path, Buffer.from(ours.code));

  const added: Tree = new Map([...driversOf("native"), ...(await whereObject(project))]);
  const objects = new Map<string, string>();
  const errors = new Map<string, string>();
  for (const path of [...(ours ? [ours.path] : []), ...given]) {
    const { made, failure } = await project.buildOnce(
      includedBy(path, files),
      `${preamble(project)}\ncompile ${quote(path)} .object`,
    );
    const object = `.goldleaf/given${objects.size}.o`;
    if (failure === undefined) {
      added.set(object, made.get(".object") as TreeEntry);
      objects.set(path, object);
    } else errors.set(path, failure);
  }
  const objectsOf = (paths: string[]) => paths.flatMap((path) => objects.get(path) ?? []).join(" ");
  const helperErrors = [...errors]
    .filter(([path]) => !project.testFiles.includes(path))
    .map(([, log]) => log);
  if (helperErrors.length > 0) added.set(".goldleaf/errors", fileEntry(helperErrors.join("\n")));

  const own = sources.filter((path) => project.own.has(path));
  const wanted = own.filter(
    (path) => project.expected.length === 0 || project.expected.includes(path),
  );
  // Where two of a student's files define one name, a test means the one whose header it includes.
  const preferredBy = (file: string) =>
    wanted
      .flatMap((path, at) =>
        files.get(file)?.includes(`${posix.parse(path).name}.h`) ? at + 1 : [],
      )
      .join(" ");
  const mains = objectsOf([...helpers.filter(hasMain), ...(ours ? [ours.path] : [])]);
  const line = `${preamble(project)}
. .goldleaf/link.sh
first="${mains} .goldleaf/where.o" given="${objectsOf(helpers)}" libraries="$librariesAt ${rules.libraries(project)} $LDLIBS -ldl"
headers=${quote([...files.keys()].filter((path) => /\.h\w*$/.test(path)).join(" ") || "/dev/null")}
compile_own ${joinWords(wanted)}
compile_extra ${joinWords(own.filter((path) => !wanted.includes(path)))}
${project.testFiles
  .filter((file) => objects.has(file))
  .map(
    (file) =>
      `link_tests ${joinWords([programOf(file), objectsOf([file]), file, preferredBy(file)])}`,
  )
  .join("\n")}
rm -f .goldleaf/*.o .goldleaf/*.a`;
  const program = project.programWith(added, line);
  const failed = [...errors].filter(([path]) => project.testFiles.includes(path));
  const isAnyLeft = failed.length < project.testFiles.length;
  return {
    program,
    unbuilt: new Map([
      ...(isAnyLeft ? await unbuiltIn(program, project.testFiles) : []),
      ...failed,
    ]),
  };
}

/** A source with every file that it may include, however indirectly. Any file of a name that is asked for counts. */
function includedBy(source: string, files: Files): Tree {
  const found = new Set([source]);
  for (const path of found) {
    const asked = [
      ...`${files.get(path)}`.matchAll(
        /^\s*#\s*include\s*(?:["<]([^">\n]*)|\w)|__has_include\s*\(\s*["<]([^">\n]*)/gm,
      ),
    ];
    // An include by way of a macro could name any file that is not compiled by itself.
    const isAny = asked.some(([, name, tested]) => name === undefined && tested === undefined);
    const names = new Set(asked.map(([, name, tested]) => posix.basename(name ?? tested ?? "")));
    for (const other of files.keys())
      if (names.has(posix.basename(other)) || (isAny && !isCppSource(other))) found.add(other);
  }
  return new Map([...found].sort().map((path) => [path, fileEntry(files.get(path) as Buffer)]));
}
