// What the drivers of node:test and Jest share: the request, and the writing of events.
import * as fs from "node:fs";

interface Test {
  id: string[];
  place?: string;
}

interface Request {
  files: string[];
  /** Absent if every test is to run. */
  wanted?: Test[];
  /** The ids of all the solution's tests in these files. */
  known?: string[][];
  /** Places in code that Jest has transformed. With these, no test is run. */
  locate?: { file: string; line: number; column: number }[];
}

// A test may mock any of these, so the real ones are taken before it can.
const { openSync, readFileSync, writeSync } = fs;
const { stringify } = JSON;

const results = openSync(process.env.GOLDLEAF_RESULTS as string, "a");

export const request: Request = JSON.parse(readFileSync(".goldleaf/request", "utf8"));

export const emit = (event: object): void => void writeSync(results, `${stringify(event)}\n`);

export const keyOf = (id: string[]): string => id.join("\0");

const withAncestors = (paths: string[][]) =>
  new Set(paths.flatMap((path) => path.map((_, at) => keyOf(path.slice(0, at + 1)))));

const { wanted, known = [] } = request;
const placePath = ({ id, place = "" }: Test) => [id[0] as string, ...place.split(".")];
const knownIds = withAncestors(known);
const wantedIds = withAncestors(wanted?.map(({ id }) => id) ?? []);
const wantedPlaces = withAncestors(wanted?.map(placePath) ?? []);

/**
 * Whether this test or one within it is wanted. If the solution has no test of this name, the test is
 * matched by its place.
 */
export const isWanted = (test: Test): boolean =>
  wanted === undefined ||
  wantedIds.has(keyOf(test.id)) ||
  (!knownIds.has(keyOf(test.id)) && wantedPlaces.has(keyOf(placePath(test))));

export const idOf = (file: string, fullName: string): string[] => [file, ...fullName.split(" > ")];

/** A test that has the name of a suite beside it gets an empty last part, which keeps the two apart. */
export function idOfTest(file: string, fullName: string): string[] {
  const id = idOf(file, fullName);
  return knownIds.has(keyOf([...id, ""])) ? [...id, ""] : id;
}

export function emitStart({ id, place }: Test, name: string): void {
  const [file, ...names] = id.at(-1) === "" ? id.slice(0, -1) : id;
  const suite = names.slice(0, -1).join(" > ") || undefined;
  emit({ event: "start", id, test: { file, name, suite, place } });
}

/** Makes `exit` say where it was called. */
export function reportExits(target: NodeJS.Process): void {
  const exit = target.exit.bind(target);
  target.exit = (status) => {
    emit({ event: "stopped", stack: [], trace: new Error().stack });
    return exit(status);
  };
}
