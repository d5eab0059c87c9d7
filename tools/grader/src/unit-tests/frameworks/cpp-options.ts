// The compiler's options for tests in C++. Grading, the plain command and "Try it" all take them from here.

import { includeOptions } from "#languages";
import type { BuildRules } from "./cpp-sources.ts";
import type { ProjectFiles } from "./framework.ts";

/** Finds a framework that is installed in a toolchain's folder. Every such folder is on the PATH. */
export const findFrameworks = `for dir in $(echo "$PATH" | tr : ' '); do
  [ -d "$dir/include/catch2" ] || [ -d "$dir/include/gtest" ] || continue
  headersAt="$headersAt -isystem $dir/include" librariesAt="$librariesAt -L$dir/lib -Wl,-rpath,$dir/lib"
done`;

export const cppStandard = "-std=gnu++20";

/** The start of a command that compiles C or C++, and the end of one that links. */
export function cppOptions(project: ProjectFiles, rules: BuildRules) {
  const { tree, own, expected } = project;
  const given = [...tree.keys()].filter((path) => !own.has(path));
  const common = `-w ${includeOptions([...expected, ...given, ...own.keys()])}`;
  return {
    c: `gcc -std=gnu17 $CFLAGS ${common}`,
    cpp: ["g++", cppStandard, "$CXXFLAGS", ...rules.options, common].join(" "),
    libraries: `${rules.libraries(project)} $LDLIBS -ldl`,
  };
}

/**
 * Of two objects that define a name, the first is used. So a student's `main` gives way to that of the tests.
 * Apple's linker has no such option, and there the student's `main` gets another name.
 */
export const firstDefinitionWins = "-Wl,--allow-multiple-definition";

/**
 * Writes shell lines that define `$libraries`, `compile SOURCE OBJECT` and `compile_part SOURCE OBJECT`.
 * The last is for a source whose `main` is not wanted.
 */
export function shellDefinitions(project: ProjectFiles, rules: BuildRules): string {
  const { c, cpp, libraries } = cppOptions(project, rules);
  return `${findFrameworks}
g++ ${firstDefinitionWins},--version > /dev/null 2>&1 && first_wins=${firstDefinitionWins}
compile() {
  case $1 in
    *.c) ${c} $3 -c "./$1" -o "$2" ;;
    *) ${cpp} $headersAt $3 -c "./$1" -o "$2" ;;
  esac
}
compile_part() { if [ "$first_wins" ]; then compile "$@"; else compile "$@" -Dmain=main_$((renamed += 1)); fi; }
libraries="$first_wins $librariesAt ${libraries}"`;
}
