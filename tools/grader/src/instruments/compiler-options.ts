// Builds that an instrument watches need other compiler options than the plain one.
import { quote } from "shlex";
import { compilerNames, compilerWrapper } from "#languages";

/** Drops the options that would blind an instrument, keep it from starting, or strip the line numbers. */
const dropOptions = `for word; do shift; case $word in
-static|--static|-static-pie|-static-lib*san|-fsanitize=*|-s|-Wl,-s|-march=native) ;;
*) set -- "$@" "$word" ;; esac; done`;

/** An optimiser may remove a faulty allocation altogether, and it makes line numbers unreliable. */
const asWritten = "-O0 -fno-lto -U_FORTIFY_SOURCE -w";

/** An option that turns optimisation on. */
export const optimising = /(^|[\s=])-O([1-9sgz]|fast)?(?![\w-])/;

/** The scripts for a build that is to be watched. `programs` are paths by name. */
export const compilersWith = (programs: Map<string, string>, options = (_name: string) => "") =>
  Object.fromEntries(
    [...programs]
      .filter(([name]) => compilerNames.test(name))
      .map(([name, path]) => [
        name,
        `${dropOptions}\n${compilerWrapper(path)} ${asWritten} ${options(name)}`,
      ]),
  );

/** A line that does what the build `line` does with more options, on the student's own machine. */
export function withCompilerOptions(line: string, options: string): string {
  if (compilerNames.test(/^(\S+) [^;&|<>#\n]*$/.exec(line)?.[1] ?? "")) return `${line} ${options}`;
  const script = String.raw`printf '#!/bin/sh\nexec %s "$@" ${options}\n' "$(command -v $c)"`;
  const wrap = `for c in cc c++ gcc g++ clang clang++; do ${script} > $w/$c; done`;
  return `w=$(mktemp -d) && ${wrap} && chmod +x $w/* && PATH=$w:$PATH MAKEFLAGS=-B sh -c ${quote(line)}`;
}
