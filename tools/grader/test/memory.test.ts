import { expect, test } from "vitest";
import { valgrind } from "../src/instruments/valgrind.ts";

test.each([
  ["cut off", "<valgrindoutput><status><state>RUNNING</state></status><err", "error"],
  ["absent", "", "error"],
  [
    "tampered with",
    "<valgrindoutput><error><kind><a>1</a></kind></error></valgrindoutput>",
    "error",
  ],
  [
    "cut off after an error",
    "<valgrindoutput><error><kind>InvalidRead</kind></error><err",
    "memory-error",
  ],
])("XML that is %s is never a pass", (_, xml, status) => {
  expect(judged(xml).status).toBe(status);
});

function judged(xml) {
  const outcome = { exitCode: 0, signal: null, report: Buffer.from(xml), stderr: Buffer.from("") };
  return valgrind.judge(outcome, {}, new Map());
}

test.each([
  [["ReallocSizeZero"], "passed", "remark"],
  [["MismatchedAllocateDeallocateSize"], "passed", "remark"],
  [["InvalidAlignment", "InvalidWrite"], "memory-error", "fault"],
  [["InvalidSize", "Leak_DefinitelyLost"], "leaked", "fault"],
])("errors of the kinds %j are %s, whatever valgrind's version", (kinds, status, kind) => {
  const errors = kinds.map((one) => `<error><kind>${one}</kind></error>`).join("");
  const xml = `<valgrindoutput><status><state>FINISHED</state></status>${errors}</valgrindoutput>`;
  expect(judged(xml)).toMatchObject({ status, cause: { kind } });
});
