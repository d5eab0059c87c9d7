// Which students the page steps through.

import type { ClassView, StudentRow } from "../views.ts";

interface Filter {
  name: string;
  label: string;
  passes(row: StudentRow): boolean;
}

export const isToDo = (state: StudentRow["state"]): boolean =>
  state === "unmarked" || state === "check";

export const markersOf = ({ students }: ClassView): string[] =>
  [...new Set(students.flatMap(({ marker }) => marker ?? []))].sort();

export const filtersOf = (view: ClassView): Filter[] => [
  { name: "all", label: "Everyone", passes: () => true },
  { name: "unmarked", label: "Unmarked", passes: ({ state }) => state === "unmarked" },
  { name: "check", label: "Marks to check", passes: ({ state }) => state === "check" },
  { name: "marked", label: "Marked", passes: ({ state }) => state === "marked" },
  { name: "attention", label: "Needs attention", passes: ({ needsAttention }) => needsAttention },
  { name: "failing", label: "Fails a check", passes: ({ hasFailures }) => hasFailures },
  { name: "late", label: "Late", passes: ({ isLate }) => isLate },
  ...markersOf(view).map(
    (marker): Filter => ({
      name: `share ${marker}`,
      label: `Share: ${marker}`,
      passes: (row) => row.marker === marker,
    }),
  ),
  ...view.rubric.map(
    ({ id, text }): Filter => ({
      name: `item ${id}`,
      label: `Item: ${text}`,
      passes: ({ items }) => items.includes(id),
    }),
  ),
  ...view.bugs.map(
    ({ id, title, students }): Filter => ({
      name: `bug ${id}`,
      label: `Bug: ${title}`,
      passes: (row) => students.includes(row.id),
    }),
  ),
];

/** A filter whose item or bug is gone lets everyone through. */
export const filterNamed = (name: string, view: ClassView): Filter["passes"] =>
  filtersOf(view).find((filter) => filter.name === name)?.passes ?? (() => true);
