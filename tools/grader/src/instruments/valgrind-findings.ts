// Reads valgrind's XML. The exit status is no guide: a signal hides it, and a program can fake it.

import { count, cut, type Tree } from "@goldleaf/base";
import { XMLParser } from "fast-xml-parser";
import * as z from "zod";
import { ownFrames } from "#languages";
import type { Fault, Frame } from "#model";

// The program can write to valgrind's descriptor too, so the shape is not taken on trust.
const text = z.string().optional();
const stackSchema = z
  .object({ frame: z.array(z.object({ fn: text, dir: text, file: text, line: text })).optional() })
  .catch({});
const findingSchema = z.object({
  kind: text,
  what: text,
  auxwhat: z.array(z.string()).optional(),
  xwhat: z.object({ leakedbytes: text }).optional(),
  event: text,
  stack: z.array(stackSchema).optional(),
});
const outputSchema = z.object({
  status: z.array(z.object({ state: text })).optional(),
  error: z.array(findingSchema).optional(),
  fatal_signal: findingSchema.optional(),
});

type Stack = z.infer<typeof stackSchema>;
type Finding = z.infer<typeof findingSchema>;

const parser = new XMLParser({
  parseTagValue: false,
  isArray: (name) => ["status", "error", "stack", "frame", "auxwhat"].includes(name),
});

/**
 * The kinds of error that fail a check. Later versions of valgrind add kinds, and a score must not
 * depend on the version, so any other kind is only a remark.
 */
const failingKinds = [
  "InvalidRead",
  "InvalidWrite",
  "InvalidFree",
  "MismatchedFree",
  "InvalidJump",
  "InvalidMemPool",
  "Overlap",
  "UninitCondition",
  "UninitValue",
  "SyscallParam",
  "ClientCheck",
  "FishyValue",
];
const failingLeaks = ["Leak_DefinitelyLost", "Leak_IndirectlyLost", "Leak_PossiblyLost"];

export const isWhole = (xml: Buffer): boolean => xml.includes("</valgrindoutput>");

/** What valgrind found: the first error, where a signal struck, the leaks, and the first remark. */
export function readFindings(xml: Buffer, tree: Tree) {
  const { status = [], error = [], fatal_signal: fatal } = parse(xml);
  const wrong = error.find(({ kind = "" }) => failingKinds.includes(kind));
  const leaks = error.filter(({ kind = "" }) => failingLeaks.includes(kind));
  const other = error.find(({ kind = "" }) => !failingKinds.includes(kind) && !/^Leak_/.test(kind));
  // Any other access to unmapped memory is reported as an error first.
  const what = fatal?.event?.startsWith("Access not within") ? "Stack overflow" : "Stopped";
  return {
    finished: status.some(({ state }) => state === "FINISHED") && isWhole(xml),
    remark: other && errorFault(other, tree),
    error: wrong && errorFault(wrong, tree),
    signal: fatal && { what, frames: framesOf(fatal.stack?.[0], tree) },
    leak: leaks.length > 0 ? leakFault(leaks, tree) : undefined,
  };
}

function parse(xml: Buffer): z.infer<typeof outputSchema> {
  // A run that was killed leaves its XML cut off. The whole errors in it still count.
  const all = xml.toString();
  const whole = isWhole(xml)
    ? all
    : `${all.slice(0, all.lastIndexOf("</error>"))}</error></valgrindoutput>`;
  try {
    return outputSchema.parse(parser.parse(whole).valgrindoutput);
  } catch {
    return {};
  }
}

const plainWords: Record<string, string> = {
  InvalidRead: "Invalid read",
  InvalidWrite: "Invalid write",
  InvalidFree: "Invalid delete or free",
  MismatchedFree: "Mismatched new, new[] or malloc and delete",
  Overlap: "The source and the destination of a copy overlap",
  UninitCondition: "Use of an uninitialised value",
  UninitValue: "Use of an uninitialised value",
};

function errorFault({ kind = "", what, auxwhat = [], stack = [] }: Finding, tree: Tree): Fault {
  const fault: Fault = {
    what: plainWords[kind] ?? cut(what ?? kind, 120),
    frames: framesOf(stack[0], tree),
  };
  // Addresses are left out: they mean nothing to a student, and differ from run to run.
  const about = auxwhat[0] ?? "";
  const frames = framesOf(stack[1], tree).slice(0, 2);
  if (/^Address 0x[\da-f]{1,3} /i.test(about)) {
    fault.detail = {
      what: "The pointer is null, or a small number that is no address",
      frames: [],
    };
  } else if (/block of size .* free'd/.test(about)) {
    fault.detail = { what: "That memory had been freed", frames };
  } else if (/(after|before) a block/.test(about)) {
    fault.detail = { what: "That is just outside a block that was allocated", frames };
  }
  return fault;
}

function leakFault(leaks: Finding[], tree: Tree): Fault {
  // A direct leak's size includes all that hangs from it, so the indirect records add nothing.
  const direct = leaks.filter(({ kind }) => kind !== "Leak_IndirectlyLost");
  const sizeOf = ({ xwhat }: Finding) => Number(xwhat?.leakedbytes ?? 0);
  const bytes = direct.reduce((sum, leak) => sum + sizeOf(leak), 0);
  const [largest] = direct.toSorted((a, b) => sizeOf(b) - sizeOf(a));
  const what = `Leaked ${count(bytes, "byte")}, never freed after being allocated`;
  return { what, frames: framesOf((largest ?? leaks[0])?.stack?.[0], tree) };
}

function framesOf(stack: Stack | undefined, tree: Tree): Frame[] {
  const frames = (stack?.frame ?? []).map(({ fn, dir, file, line }) => ({
    function: fn,
    file: `${dir}/${file}`,
    line: Number(line),
  }));
  return ownFrames(frames, tree);
}
