// A framework of unit tests for the stand-in machine, so that the engine is tested without a process.
//
// The provided file `suite.json` lists the tests as "FILE CLASS NAME". A submission's `main` is JSON that
// says what happens at each name, be it a file's, a class's or a test's. Anything else passes.
import { resultsPath } from "@goldleaf/sandbox";
import { afterAll, beforeAll } from "vitest";
import { readEvents } from "../src/unit-tests/frameworks/events.ts";
import { frameworks } from "../src/unit-tests/frameworks/frameworks.ts";
import { assignmentIn } from "./stand-in.ts";

/**
 * At a name, `main` may have:
 * - `end`, `about`: members of its `end` event, and of its description;
 * - `stop`, `stopAfter`: how the process ends as that starts, or as it is cleaned up;
 * - `shownAs`: the name under which it is reported;
 * - `isLost`: our driver leaves it out;
 * - `plainly`: what the plain command says of it.
 */
const driver = `
const script = JSON.parse(files.main), wanted = JSON.parse(env.WANTED ?? "null"), lines = [];
const emit = (event) => lines.push(JSON.stringify(event) + "\\n");
const finish = (how) => ({ ...how, results: [Buffer.from(lines.join(""))] });
const all = JSON.parse(files["suite.json"]).map((text) => text.split(" "));
function walk(id) {
  const name = id.at(-1), isTest = id.length === 3;
  const { end, about, stop, stopAfter, shownAs = name, isLost, raw, isExit } = script[name] ?? {};
  if (isLost || (wanted && !wanted.some((test) => id.every((part, at) => part === test[at])))) return;
  const shown = [...id.slice(0, -1), shownAs];
  const test = isTest ? { file: id[0], class: id[1], name: shownAs, place: id[1] + "#" + all.findIndex((other) => other[2] === name), ...about } : undefined;
  emit({ event: "start", id: shown, test, isLoading: id.length === 1 });
  if (raw) lines.push(raw);
  if (isExit) emit({ event: "stopped", stack: [{ file: "main", line: 1 }] });
  if (stop && (!stop.unlessFirst || lines.length > 4)) return stop;
  if (id.length === 1) emit({ event: "end", id: shown, ...end });
  const inner = all.filter((other) => id.every((part, at) => part === other[at]));
  for (const next of isTest || end ? [] : new Set(inner.map((other) => other[id.length]))) {
    const stopped = walk([...id, next]);
    if (stopped) return stopped;
  }
  if (stopAfter) return stopAfter;
  if (id.length > 1) emit({ event: "end", id: shown, ...end });
}
for (const file of new Set(all.map(([file]) => file))) {
  const stopped = walk([file]);
  if (stopped) return finish(stopped);
}
emit({ event: "done" });
return finish();`;

const plain = `
const script = JSON.parse(files.main);
if (script.plain) return script.plain;
const lines = JSON.parse(files["suite.json"]).map((text) => {
  const parts = text.split(" "), all = parts.map((name) => script[name] ?? {});
  const fails = all.some(({ end, stop }) => end?.failure || stop);
  const usual = fails ? "not ok" : all.some(({ end }) => end?.isSkipped) ? "skip" : "ok";
  const said = all.findLast(({ plainly }) => plainly)?.plainly ?? usual;
  return said === "skip" ? "ok - " + parts[2] + " # SKIP" : said === "nothing" ? "" : said + " - " + parts[2];
});
return { results: [Buffer.from(lines.join("\\n") + "\\n")] };`;

const scripted = {
  name: "scripted",
  title: "Scripted",
  mayHoldTests: (path) => path === "suite.json",
  needs: () => [],
  build: async (project) => ({
    program: project.programWith(new Map()),
    unbuilt: new Map(
      Object.entries(JSON.parse(project.tree.get("main")?.bytes ?? "{}").unbuilt ?? {}),
    ),
    batches: (tests) => [tests],
    command: ({ wanted }) => ({
      argv: ["js", "driver", resultsPath],
      env: wanted ? { WANTED: JSON.stringify(wanted.map(({ id }) => id)) } : {},
      reportsLive: true,
    }),
    read: async (outcome) => readEvents(outcome),
  }),
  plain: () => ({
    line: "js plain {results}",
    keyOf: ({ name }) => name,
    resultsIn: (reported) => reported.map((test) => ({ ...test, key: test.name })),
  }),
  tryIt: ({ name }) => `js driver ${name}`,
};

/** Lets the assignments of this test file say `tests: scripted`. */
export function useScriptedFramework() {
  beforeAll(() => void frameworks.push(scripted));
  afterAll(() => void frameworks.pop());
}

/** The tests a, b and c of the file f, of which a and b are in the class K, and d of the file g. */
export const scriptedAssignment = (solution = {}, keys = {}) =>
  assignmentIn(
    {
      solution: "solution",
      submission: { run: undefined },
      groups: [{ name: "unit", points: 4, provide: "tests", tests: "scripted", ...keys }],
    },
    {
      "tests/suite.json": JSON.stringify(["f K a", "f K b", "f L c", "g M d"]),
      "tests/driver": `if (!files.main) return ""; ${driver}`,
      "tests/plain": plain,
      "solution/main": JSON.stringify(solution),
    },
  );

export const failing = (message = "wrong", kind = "assertion") => ({
  end: { failure: { kind, message, stack: [] } },
});
