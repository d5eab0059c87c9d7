# Compiles a student's sources, and links a program for each test file.
# The caller defines `compile_part`, and sets $libraries, $given (the instructor's objects) and $last (our
# driver's object).

# compile_own SOURCE...: compiles the files that the assignment asks for. An earlier build may have left their
# objects.
compile_own() {
  for source; do
    object=.goldleaf/own$((count += 1)).o
    if [ -e "$object" ] || compile_part "$source" "$object" 2> .goldleaf/log; then own="$own $object"; else cat .goldleaf/log >> .goldleaf/errors; fi
  done
}

defined_in() { [ $# -eq 0 ] || nm -gP "$@" | awk '$2 ~ /^[TDB]$/ { print $1 }'; }

# compile_extra SOURCE...: compiles the student's other sources. One that defines the same name as a required
# file is another version of that file, and is left out. The name `main` does not count.
compile_extra() {
  [ $# -eq 0 ] || [ -e .goldleaf/errors ] && return
  defined_in $own | grep -vx main > .goldleaf/taken
  for source; do
    object=.goldleaf/own$((count += 1)).o
    if [ ! -e "$object" ] && ! compile_part "$source" "$object" 2> .goldleaf/log; then cat .goldleaf/log >> .goldleaf/extra-errors
    elif ! defined_in "$object" | grep -qxFf .goldleaf/taken; then own="$own $object"; fi
  done
}

# Writes a stand-in for each function that the log says is missing. It fails if anything else is.
# If a class's first virtual function is missing, the compiler has made neither its table of those nor its type.
write_stand_ins() {
  symbols=$(sed -n "s/.*undefined reference to .\([A-Za-z0-9_]*\)'.*/\1/p" .goldleaf/log | sort -u)
  [ -n "$symbols" ] || return
  echo 'void goldleaf_missing(const char *);'
  for symbol in $symbols; do
    name=$(c++filt "$symbol")
    case $symbol in
      _ZTI*) echo "void *t$symbol[8] __asm__(\"$symbol\") = {0};" && continue ;;
      _ZTV*)
        echo "static void f$symbol(void) { goldleaf_missing(\"a virtual function of ${name#vtable for }\"); }"
        echo "void (*t$symbol[256])(void) __asm__(\"$symbol\") = {[2 ... 255] = f$symbol};" && continue ;;
    esac
    case $name in *\(*) ;; *) [ "$name" = "$symbol" ] && grep -qs "$name *(" $headers || return ;; esac
    echo "void f$symbol(void) __asm__(\"$symbol\"); void f$symbol(void) { goldleaf_missing(\"${name%%[\"\\]*}\"); }"
  done
}

# link_tests PROGRAM OBJECTS FILE PREFERRED: of two objects that define a name, the first is used.
link_tests() {
  program=$1 objects=$2 log=.goldleaf/unbuilt/$3
  # From an archive the linker takes only what it needs.
  rm -f .goldleaf/code.a && ar qcs .goldleaf/code.a $given $(for n in $4; do ls .goldleaf/own$n.o 2> /dev/null; done) $own
  link() { g++ -o "$program" $objects .goldleaf/where.o "$@" .goldleaf/code.a $last $libraries; }
  link ${first_wins:+-Wl,--no-demangle} 2> .goldleaf/log && return
  # A file that does not compile is a better reason than the functions that it would have had.
  cause=$(cat .goldleaf/errors .goldleaf/extra-errors 2> /dev/null)
  [ ! -e .goldleaf/errors ] && write_stand_ins > .goldleaf/missing.c && gcc -c -o .goldleaf/missing.o .goldleaf/missing.c &&
    link .goldleaf/missing.o 2> /dev/null && return
  mkdir -p "$(dirname "$log")"
  { [ -n "$cause" ] && printf '%s\n' "$cause" || c++filt < .goldleaf/log; } > "$log"
}
