// Explains a failed test by the cells of a notebook that did not run to their end.

import { cut } from "@goldleaf/base";
import { frameIn, languages, withoutScratchPaths } from "#languages";
import { type Cause, lineOf, type Status } from "#model";
import type { TestFailure } from "../frameworks/events.ts";
import type { ProjectFiles } from "../frameworks/framework.ts";
import { oneLine } from "./test-log.ts";

const maxLoggedCells = 5;

/** Blames a failed cell if the test failed for lack of a name that the cell would have set. */
export function blameFailedCell(
  failure: TestFailure | undefined,
  project: ProjectFiles,
): { status: Status; cause: Cause } | undefined {
  if (failure?.kind !== "error" || !failure.cells?.length) return undefined;
  const { name = "", owner } =
    languages
      .flatMap(({ missingName = [] }) => missingName)
      .map((pattern) => pattern.exec(failure.message)?.groups)
      .find(Boolean) ?? {};
  // An object that lacks an attribute has nothing to do with a variable of that name.
  const isOwner = (path: string) => !owner || path.endsWith(`${owner.replaceAll(".", "/")}.ipynb`);
  const cell = ownCells(failure, project).find(
    ({ names, at }) => names.includes(name) && isOwner(at.file),
  );
  if (cell === undefined) return undefined;
  const { at, said, stopped } = cell;
  return {
    status: stopped ?? "crashed",
    cause: { kind: "cell-failed", name, at, said, isStopped: stopped && true },
  };
}

/** Any failed cell may be the reason for a wrong value, or for the failure of a later cell. */
export const logOfFailedCells = (failure: TestFailure | undefined, project: ProjectFiles) =>
  ownCells(failure, project)
    .slice(0, maxLoggedCells)
    .flatMap(({ at, said, stopped }) => [
      `A cell ${stopped ? said : `stopped with ${cut(said, 200)}`}, at ${lineOf(at)}:`,
      `    ${at.code}`,
    ])
    .join("\n");

const ownCells = (failure: TestFailure | undefined, { own }: ProjectFiles) =>
  (failure?.cells ?? []).flatMap(({ file, line, message, ...cell }) => {
    const at = frameIn(own, file, line);
    return at ? { ...cell, at, said: oneLine(withoutScratchPaths(message)) ?? "an error" } : [];
  });
