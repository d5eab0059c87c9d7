// The instrument of `sanitize: true`.

import type { Tree } from "@goldleaf/base";
import { type Limits, type Outcome, withCpu } from "@goldleaf/sandbox";
import { searchable } from "#languages";
import { badEnding, statusOf, type Verdict } from "#model";
import { compilersWith } from "./compiler-options.ts";
import type { Instrument } from "./instrument.ts";
import { readReport } from "./sanitizer-findings.ts";

const sanitize = "-fsanitize=address,undefined";

/** These checks would fail harmless habits, such as `qsort(NULL, 0, ...)` or `int a[n]` with no items. */
const harmless = "-fno-sanitize=nonnull-attribute,pointer-overflow,vla-bound,vptr";

/** Older compilers do not look for a pointer to a variable of a function that has returned, unless asked. */
const afterReturn = "detect_stack_use_after_return=1";

const options = (compiler: string) =>
  [
    sanitize,
    harmless,
    ...(compiler.startsWith("clang") ? ["-fno-sanitize=function"] : []),
    "-fno-sanitize-recover=all -fno-omit-frame-pointer",
  ].join(" ");

/** With this status, a report on stderr is the sanitizer's and not the program's own text. */
const found = 86;

/**
 * Every option whose default differs between versions is set here. Findings that cost no points under
 * valgrind are turned off.
 */
const settings = (leaks: boolean) => ({
  ASAN_OPTIONS: `exitcode=${found}:detect_leaks=${Number(leaks)}:${afterReturn}:detect_odr_violation=0:new_delete_type_mismatch=0:allocator_may_return_null=1:quarantine_size_mb=64:verify_asan_link_order=0:allow_addr2line=1`,
  UBSAN_OPTIONS: `exitcode=${found}:print_stacktrace=1`,
});

/** Leaks are found by tracing the process, which some containers forbid. So this test must find a leak. */
const selfTest = `echo 'int main(void) { for (int i = 0; i < 9; i++) { void *volatile p = __builtin_malloc(9); } }' > leak.c
for cc in cc gcc clang; do
  $cc ${sanitize} leak.c -o leak && ./leak 2>&1 | tee log | grep -q 'Direct leak' && exit
done
cat log; exit 1`;

export const sanitizers: Instrument = {
  key: "sanitize",
  about: "A build with AddressSanitizer and UndefinedBehaviorSanitizer must find nothing.",
  tool: "AddressSanitizer",
  selfTest: ["/bin/sh", "-c", selfTest],
  tryIt: {
    options: () => `-g -O0 ${sanitize} ${harmless} -fno-sanitize-recover=all`,
    run: (leaks) => ["env", `ASAN_OPTIONS=${afterReturn}${leaks ? "" : ":detect_leaks=0"}`],
  },

  variant: (programs) => ({ scripts: compilersWith(programs, options), isNeeded: () => true }),
  obstacle({ tree }, file = "") {
    const entry = tree.get(file);
    const isWatched = entry?.kind === "file" && entry.bytes.includes("__asan_init");
    return isWatched ? undefined : "could not be built with sanitizers";
  },
  lacking: ({ outcome }) =>
    /cannot find (\S*libclang_rt\S*|-l(a|ub)san|libasan\S*)/.test(`${outcome?.stdout}`)
      ? "the compiler's sanitizer library is not installed"
      : undefined,

  // A sanitized program is a few times slower and larger.
  watch: ({ limits, ...job }, { leaks }) => ({
    ...job,
    env: settings(leaks),
    limits: {
      ...withCpu(limits, 10 * limits.cpuSeconds + 3),
      memoryMiB: 4 * limits.memoryMiB + 512,
      outputKiB: 2 * limits.outputKiB + 64,
    },
  }),
  hasFinished: () => true,
  judge,
  locate(outcome, _, tree) {
    const finding = findingIn(outcome, tree);
    return finding?.kind === "leak" ? undefined : finding?.fault;
  },
};

function findingIn({ exitCode, stderr }: Outcome, tree: Tree) {
  return exitCode === found ? readReport(searchable(stderr), tree) : undefined;
}

function judge(outcome: Outcome, limits: Limits, tree: Tree): Verdict {
  const finding = findingIn(outcome, tree);
  // The plain run had enough stack. A sanitizer's frames are larger, which is not the student's fault.
  if (finding?.kind === "stack-overflow") return { status: "passed" };
  if (finding) {
    const { kind, fault } = finding;
    return {
      status: kind === "leak" ? "leaked" : "memory-error",
      cause: { kind: "fault", fault },
      fault,
    };
  }
  const ending = badEnding(outcome, limits, outcome.exitCode ?? 0);
  if (ending)
    return {
      status: statusOf(ending),
      cause: { kind: "ending", ending, instrument: "sanitizers" },
    };
  if (outcome.exitCode !== found) return { status: "passed" };
  const reason = "the sanitizers stopped this program, but their report was lost; grade it by hand";
  return { status: "error", cause: { kind: "trouble", reason } };
}
