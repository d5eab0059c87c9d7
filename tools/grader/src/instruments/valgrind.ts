// The instrument of `memcheck: true`.

import { cut, filesOf, type Tree } from "@goldleaf/base";
import { type Limits, type Outcome, withCpu } from "@goldleaf/sandbox";
import { type Build, isCompiled } from "#build";
import { badEnding, statusOf, type Verdict } from "#model";
import { compilersWith, optimising } from "./compiler-options.ts";
import type { Instrument } from "./instrument.ts";
import { isWhole, readFindings } from "./valgrind-findings.ts";

/** Goes before a program's own command. The XML comes back on descriptor 3. */
export const valgrindCommand = [
  "valgrind",
  // Without this, a .valgrindrc in the submission could suppress every error.
  "--command-line-only=yes",
  "--xml=yes",
  "--xml-fd=3",
  "--leak-check=full",
  "--show-leak-kinds=definite,indirect,possible",
  "--child-silent-after-fork=yes",
  "--num-callers=30",
  "--vgdb=no",
  "--quiet",
];

export const valgrind: Instrument = {
  key: "memcheck",
  about: "valgrind must find no error and no leak.",
  tool: "valgrind",
  program: "valgrind",
  isTransparent: true,
  // valgrind can be installed and still not start, as when the C library's symbols are absent.
  selfTest: ["valgrind", "--quiet", "true"],
  tryIt: {
    run: (leaks) => ["valgrind", ...(leaks ? ["--leak-check=full"] : [])],
    // Without -g valgrind names no line, and an optimiser may remove the fault.
    options(line, files) {
      const makefiles = [...filesOf(files)].filter(([path]) => /^(GNU)?makefile$/i.test(path));
      const recipe = [
        line,
        ...(/\bmake\b/.test(line) ? makefiles.map(([, bytes]) => bytes) : []),
      ].join("\n");
      if (optimising.test(recipe)) return "-g -O0";
      const compiles = recipe
        .split("\n")
        .filter((compile) =>
          /(^|\s)(\w*(CC|CXX|FLAGS)\s*\S?=.*-|g?cc |[gc]\+\+ |clang)/.test(compile),
        );
      return compiles.length > 0 && compiles.every((compile) => /\s-g\b/.test(compile))
        ? undefined
        : "-g";
    },
  },

  variant: (programs, file) => ({
    scripts: compilersWith(programs),
    isNeeded: (plain) => mayHaveDroppedOptions(plain, file),
  }),
  obstacle,

  // valgrind takes a second to start, and then runs a program 20 to 50 times slower.
  watch: ({ argv, limits, ...job }, { leaks }) => ({
    ...job,
    argv: [...valgrindCommand, ...(leaks ? [] : ["--show-leak-kinds=none"]), ...argv],
    limits: {
      ...withCpu(limits, 60 * limits.cpuSeconds + 10),
      memoryMiB: 4 * limits.memoryMiB + 512,
      outputKiB: 2 * limits.outputKiB + 64,
    },
    report: true,
  }),
  hasFinished: ({ report, limit }) => limit !== undefined || isWhole(report),
  judge,

  locate(outcome, status, tree) {
    const { error, signal } = readFindings(outcome.report, tree);
    if (error || !signal?.frames.length) return error;
    if (status === "timed-out") return { ...signal, what: "Still running" };
    return status === "crashed" ? signal : undefined;
  },
};

function bytesOf({ tree }: Build, file = ""): Buffer | undefined {
  const entry = tree.get(file);
  return entry?.kind === "file" ? entry.bytes : undefined;
}

/** Whether the build may have used one of the options that `compilersWith` drops or overrides. */
function mayHaveDroppedOptions(plain: Build, file: string | undefined): boolean {
  const program = bytesOf(plain, file);
  if (program === undefined || !isCompiled(program)) return false;
  // GCC records its options in the program, with -march=native spelt out as a long list.
  const isNamed = (bytes: Buffer) => bytes.includes("-march=native") || bytes.includes(" -mmmx ");
  return (
    obstacle(plain, file) !== undefined ||
    !program.includes("debug_line") ||
    program.includes("__ubsan_") ||
    optimising.test(recordedOptions(program)) ||
    [...filesOf(plain.tree).values()].some(isNamed)
  );
}

/** The lines in which the compiler has recorded its options. */
const recordedOptions = (program: Buffer) =>
  program
    .toString("latin1")
    .match(/(?:GNU (?:C|GIMPLE)|clang version)[ -~]*/g)
    ?.join("\n") ?? "";

/** Why valgrind would miss this program's faults or report false ones, if it would. */
function obstacle(build: Build, file: string | undefined): string | undefined {
  if (file === undefined) return "is not a file of the submission";
  const bytes = bytesOf(build, file);
  if (bytes === undefined) return undefined;
  if (!isCompiled(bytes)) return "is not a compiled program";
  if (bytes.includes("__asan_init")) return "is built with AddressSanitizer";
  if (/__[ltm]san_init/.test(bytes.toString("latin1"))) return "is built with a sanitizer";
  // A dynamically linked program names its loader near its start.
  return bytes.subarray(0, 8192).includes("/ld") ? undefined : "is linked statically";
}

function judge(outcome: Outcome, limits: Limits, tree: Tree): Verdict {
  const { finished, error, signal, leak, remark } = readFindings(outcome.report, tree);
  if (error)
    return { status: "memory-error", cause: { kind: "fault", fault: error }, fault: error };

  // What is left in memory after a signal is no leak. An illegal instruction is one that valgrind
  // does not know, since the program ran well without it.
  const ending = badEnding(outcome, limits, outcome.exitCode ?? 0);
  if (ending && (outcome.limit || (signal && outcome.signal !== "SIGILL"))) {
    const cause = { kind: "ending", ending, instrument: "valgrind" } as const;
    return { status: statusOf(ending), cause, fault: signal };
  }
  if (leak && !ending)
    return { status: "leaked", cause: { kind: "fault", fault: leak }, fault: leak };
  if (finished && !ending) {
    const cause = remark && ({ kind: "remark", instrument: "valgrind", fault: remark } as const);
    return { status: "passed", cause };
  }
  const said = cut(outcome.stderr.toString().trim(), 300);
  const reason = `valgrind could not check this program${said && `: ${said}`}`;
  return { status: "error", cause: { kind: "trouble", reason } };
}
