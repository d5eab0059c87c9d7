// Reads the events of one run of Jest.

import type { Outcome } from "@goldleaf/sandbox";
import { firstErrors, ownPath } from "#languages";
import { readEvents, type TestEvent } from "./events.ts";
import type { Command, ProjectFiles, RunCommand, RunRequest } from "./framework.ts";
import type { JavaScriptFiles } from "./javascript-files.ts";
import { isNamedForJest } from "./jest-settings.ts";

interface JestRun {
  project: ProjectFiles;
  sorted: JavaScriptFiles;
  /** `more` is added to what the driver is told. */
  command(request: RunRequest, more: object): Command;
}

export async function readJestRun(
  outcome: Outcome,
  request: RunRequest,
  run: RunCommand,
  jest: JestRun,
): Promise<TestEvent[]> {
  const [printed, ...events] = readEvents(outcome) as [TestEvent, ...TestEvent[]];
  if (printed.event === "broken") return [printed];
  if (events.length === 0 && outcome.exitCode !== null && !outcome.limit) {
    const said = firstErrors(outcome.stdout).replace(/\n\s+at .*/g, "");
    return [{ event: "broken", message: `Jest does not start:\n${said}` }];
  }
  if (events.some(({ event }) => event === "done"))
    return request.wanted ? events : inOrderOfFiles(events, request.files, jest.sorted);
  return [...(await whereItHung(outcome, request, run, jest)), ...events, ...pauseIfIdle(events)];
}

/**
 * Sorts the events by file, because Jest runs the largest file first. If a file seems to hold tests and
 * Jest ran none of them, it is reported as skipped.
 */
function inOrderOfFiles(
  events: TestEvent[],
  files: string[],
  sorted: JavaScriptFiles,
): TestEvent[] {
  const byFile = files.flatMap((file): TestEvent[] => {
    const own = events.filter((event) => "id" in event && event.id[0] === file);
    const hasNews = own.some((event) => "test" in event || "failure" in event);
    const seemsToHoldTests = sorted.declaresTests(file) || isNamedForJest(file);
    return hasNews || !seemsToHoldTests || sorted.isHelper(file)
      ? own
      : [{ event: "end", id: [file], isSkipped: true }];
  });
  return [...byFile, ...events.filter((event) => !("id" in event))];
}

/** Code that one file left running can end the process between two files. That is no test's fault. */
function pauseIfIdle(events: TestEvent[]): TestEvent[] {
  const count = (kind: string) => events.filter(({ event }) => event === kind).length;
  return count("start") === count("end") ? [{ event: "pause" }] : [];
}

/** Node prints places in the code that Jest has transformed, so Jest is asked for the original lines. */
async function whereItHung(
  { stdout }: Outcome,
  request: RunRequest,
  run: RunCommand,
  { project, command }: JestRun,
): Promise<TestEvent[]> {
  const [, trace = ""] = stdout.toString().split("KEYBOARD_INTERRUPT");
  const locate = [...trace.matchAll(/^\s+at (?:.*\()?(?:file:\/\/)?(\/.+):(\d+):(\d+)\)?$/gm)]
    .map(([, path = "", line, column]) => ({
      file: ownPath(path),
      line: Number(line),
      column: Number(column),
    }))
    .filter(({ file }) => project.tree.has(file) && !file.includes("node_modules/"));
  if (locate.length === 0) return [];
  const events = readEvents(await run(command(request, { locate })));
  return events.filter((event) => event.event === "stopped" && event.stack.length > 0);
}
