// Which lines of a C or C++ program ran, from gcov's listing.
import type { Recorder } from "./instrument.ts";

/**
 * In the listing, a function comes before its first line, and branches after theirs. Left out are
 * the lines and branches that only an exception reaches, and the compiler's own functions.
 */
const summarise = String.raw`
sub(/^ *-: *0:Source:/, "") { print "file " $0; next }
/^function (_GLOBAL__|__static_init|__cxx_global|.*lambda|.*\$_)/ { next }
sub(/^function /, "") {
  ran = !/ called 0 returned/; sub(/ called [0-9]+ returned.*/, ""); names[++count] = ran " " $0; next
}
/^branch / { if ($3 == "taken" && $4 > 0 && !/throw/) print "branch", line, $2; next }
/^ *([0-9]+\*?|#####): *[0-9]+:/ {
  split($0, field, ":"); line = field[2] + 0
  print "line", line, (field[1] ~ /[0-9]/)
  for (; count > 0; count--) print "function", line, names[count]
}`;

const list = (tool: string) => `${tool} -t -b -c -m -r -s "$PWD" "$@"`;

export const gcov: Recorder = {
  languages: ["c", "cpp"],
  // A build may have run the program already.
  before: "find . -name '*.gcda' -exec rm {} +",
  // A program that crashes leaves no data. Clang's notes start with another version than GCC's.
  after: `[ -n "$(find . -name '*.gcda')" ] && find . -name '*.gcno' -exec sh -c '
    case $(head -c 8 "$1") in *804|*11B) ${list("llvm-cov gcov")} && exit ;; esac
    ${list("gcov")}' sh {} + |
    awk '${summarise}'`,
};
