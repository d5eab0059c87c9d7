// Reads what AddressSanitizer, LeakSanitizer and UndefinedBehaviorSanitizer print.

import { count, cut, type Tree } from "@goldleaf/base";
import { ownFrames } from "#languages";
import type { Fault, Frame } from "#model";

export interface SanitizerFinding {
  kind: "error" | "leak" | "stack-overflow";
  fault: Fault;
}

const start = /ERROR: (?:Address|Leak)Sanitizer: |^.*?:\d+:\d+: runtime error: /m;

/** Undefined if `stderr` holds no report. */
export function readReport(stderr: string, tree: Tree): SanitizerFinding | undefined {
  const at = stderr.search(start);
  if (at === -1) return undefined;
  const report = stderr.slice(at);
  const stacks = stacksIn(report).map((stack) => ownFrames(stack, tree));
  const [frames = [], second = []] = stacks;
  if (report.startsWith("ERROR: LeakSanitizer")) {
    const bytes = Number(/SUMMARY: \w+: (\d+) byte/.exec(report)?.[1]);
    const size = bytes ? count(bytes, "byte") : "memory";
    const what = `Leaked ${size}, never freed after being allocated`;
    return { kind: "leak", fault: { what, frames } };
  }
  const name = /^ERROR: AddressSanitizer: (?:attempting )?([\w-]+)/.exec(report)?.[1];
  if (name === undefined) return { kind: "error", fault: undefinedBehaviour(report, frames, tree) };
  if (name === "stack-overflow") return { kind: name, fault: { what: "Stack overflow", frames } };
  const access = /\b(READ|WRITE) (?:of size|memory)/.exec(report)?.[1]?.toLowerCase();
  const copier = /^(\w+)-param-overlap$/.exec(name)?.[1];
  const other = access ? `Invalid ${access}` : `Memory error (${name})`;
  const fault = {
    what: copier
      ? `The source and the destination of ${copier} overlap`
      : (plainWords[name] ?? other),
    frames,
    detail: detailOf(name, report, second),
  };
  return { kind: "error", fault };
}

/** Each stack starts at frame #0. */
function stacksIn(report: string): Frame[][] {
  const frame = /^ *#\d+ 0x\w+ in (.*) (\S+?):(\d+)(?::\d+)?$/gm;
  return report
    .split(/^(?= *#0 )/m)
    .slice(1)
    .map((stack) =>
      [...stack.matchAll(frame)].map(([, name, file = "", line]) => ({
        function: name,
        file,
        line: Number(line),
      })),
    );
}

const plainWords: Record<string, string> = {
  "double-free": "Invalid delete or free",
  free: "Invalid delete or free",
  "alloc-dealloc-mismatch": "Mismatched new, new[] or malloc and delete",
  "bad-free": "Invalid delete or free",
  "negative-size-param": "Use of a negative size",
  "allocation-size-too-big": "Request for an impossible amount of memory",
  FPE: "Arithmetic error",
};

/** Addresses are left out: they mean nothing to a student, and differ from run to run. */
function detailOf(name: string, report: string, stack: Frame[]): Fault["detail"] {
  const frames = stack.slice(0, 2);
  const just = (what: string) => ({ what, frames: [] });
  if (name === "heap-use-after-free" || name === "double-free")
    return { what: "That memory had been freed", frames };
  if (name === "heap-buffer-overflow")
    return { what: "That is just outside a block that was allocated", frames };
  if (name.startsWith("stack-use-after")) return just("That local variable no longer exists");
  if (report.includes("address points to the zero page"))
    return just("The pointer is null, or a small number that is no address");
  const variable = /'([^'\n]+)'.* <== Memory access|of global variable '([^'\n]+)'/.exec(report);
  return variable ? just(`That is just outside ${variable[1] ?? variable[2]}`) : undefined;
}

function undefinedBehaviour(report: string, stack: Frame[], tree: Tree): Fault {
  const [, file = "", line, said = ""] = /^(.*?):(\d+):\d+: runtime error: (.*)/.exec(report) ?? [];
  const what = `Undefined behaviour (${cut(said.replace(/ 0x[\da-f]+/g, ""), 120)})`;
  return {
    what,
    frames: stack.length > 0 ? stack : ownFrames([{ file, line: Number(line) }], tree),
  };
}
