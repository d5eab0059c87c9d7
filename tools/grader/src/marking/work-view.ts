// One student's files as they were graded, and the places in them that the results point to.

import { compareNames, count, digest, printableLine } from "@goldleaf/base";
import { isGeneratedFolder, languageOf } from "#languages";
import type { Cause, Check, Frame } from "#model";
import { lineOf } from "#model";
import { labelOf } from "#report";
import {
  type ClassStore,
  type Section,
  type StoredFile,
  type StoredResult,
  sectionsOf,
} from "#results";
import type { Veil } from "./anonymous/veil.ts";
import { highlighted } from "./highlight.ts";
import { savedOutputs } from "./notebook-outputs.ts";
import type { Snapshot } from "./snapshot.ts";
import type { FileView, WorkView } from "./views.ts";

/** Once so many lines are shown, the other files are folded. */
const linesShown = 3000;
const maxListed = 200;

export function workView(
  result: StoredResult,
  now: Snapshot,
  store: ClassStore,
  veil: Veil,
): WorkView {
  const { text: hide, value: hideIn } = veil.over(result);
  const places = placesOf(result);
  const commented = now.entries.entryOf.get(result)?.comments.map(({ place }) => place?.file) ?? [];
  const needed = new Set([...places.map(({ file }) => file), ...commented]);
  const isUntouched = ({ path, id }: StoredFile) => {
    const given = now.stored.starter?.get(path);
    return given !== undefined && digest(given) === id;
  };
  const rank = (file: StoredFile) =>
    file.path.split("/").some(isGeneratedFolder)
      ? 3
      : isUntouched(file)
        ? 2
        : languageOf(file.path)
          ? 0
          : 1;
  const sorted = (result.files ?? [])
    .map((file) => ({ file, rank: rank(file) }))
    .sort((a, b) => a.rank - b.rank || compareNames(a.file.path, b.file.path));
  const listed = sorted.filter(({ file }, at) => at < maxListed || needed.has(file.path));
  const hasCode = sorted[0]?.rank === 0;

  let room = linesShown;
  const files = listed.map(({ file, rank }): FileView => {
    const isWanted = room > 0 && (rank === 0 || (rank === 1 && !hasCode));
    if (!isWanted && !needed.has(file.path))
      return {
        path: hide(file.path),
        id: file.id,
        isFolded: true,
        notice: rank === 2 ? "as in the starter" : undefined,
      };
    const view = fileView(file, result, now, store, veil);
    room -= view.sections?.reduce((sum, { lines }) => sum + lines.length, 0) ?? 0;
    return view;
  });
  return {
    grading: now.grading,
    files,
    unlisted: sorted.length - listed.length,
    places: hideIn(places),
  };
}

export function fileView(
  { path, id }: StoredFile,
  result: StoredResult,
  { stored }: Snapshot,
  store: ClassStore,
  veil: Veil,
): FileView {
  const { text: hide } = veil.over(result);
  const bytes = store.readBytes(id);
  const sections = sectionsOf(path, bytes);
  if (!Array.isArray(sections))
    return {
      path: hide(path),
      id,
      notice: `${sections === "large" ? "too large to show" : "not text"}, ${count(bytes.length, "byte")}`,
    };
  const given = stored.starter?.get(path);
  const starter = given && sectionsOf(path, given);
  const hidden = (some: Section[]) =>
    some.map((section) => ({ ...section, lines: section.lines.map(hide) }));
  // An SVG picture may hold a name that we cannot hide, so it is left out while names are hidden.
  const outputs = path.endsWith(".ipynb") ? savedOutputs(bytes, !veil.isAnonymous) : [];
  const coloured = highlighted(
    path,
    hidden(sections),
    Array.isArray(starter) ? hidden(starter) : [],
  );
  return {
    path: hide(path),
    id,
    sections: coloured?.map((section, at) => ({
      ...section,
      outputs: outputs[at]?.map(({ text, picture }) => ({ text: text && hide(text), picture })),
    })),
  };
}

function placesOf({ build, checks, files = [] }: StoredResult): WorkView["places"] {
  const found: [label: string, frame: Frame | undefined][] = [
    ["The build's first error", build?.source],
    ...checks.flatMap((check) =>
      framesOf(check).map(([what, frame]): [string, Frame | undefined] => [
        `${what}: ${labelOf(check)}`,
        frame,
      ]),
    ),
  ];
  const places = new Map<string, WorkView["places"][number]>();
  for (const [label, frame] of found) {
    if (frame === undefined || !files.some(({ path }) => path === frame.file)) continue;
    const { file, cell, line } = frame;
    if (!places.has(lineOf(frame)))
      places.set(lineOf(frame), { file, cell, line, label: printableLine(label) });
  }
  return [...places.values()].slice(0, 20);
}

function framesOf({
  cause,
  evidence,
  counterexample,
  suspects = [],
}: Check): [string, Frame | undefined][] {
  const faults = [counterexample?.fault, evidence?.fault].flatMap((fault) => fault ?? []);
  return [
    ...faults.map(({ what, frames }): [string, Frame | undefined] => [what, frames[0]]),
    ...framesOfCause(cause),
    ...suspects.map((suspect): [string, Frame] => ["Suspect line", suspect]),
  ];
}

function framesOfCause(cause: Cause | undefined): [string, Frame | undefined][] {
  if (cause === undefined) return [];
  if ("fault" in cause) return [[cause.fault.what, cause.fault.frames[0]]];
  if ("at" in cause)
    return [[cause.kind === "test-stopped" ? "Stopped here" : "Failed here", cause.at]];
  if ("causes" in cause) return cause.causes.flatMap(framesOfCause);
  return "cause" in cause ? framesOfCause(cause.cause) : [];
}
