// A test's name may be built from the student's code, as with pytest's `ids=str`. Such a test is
// recognised by its place in the file.

import type { TestEvent, UnitTest } from "../frameworks/events.ts";
import { idKey } from "./outcome.ts";

const placeKey = ({ file, place }: Pick<UnitTest, "file" | "place">) => `${file}\0${place}`;

/** The places of one table's rows differ only in the number at the end. */
const tableOf = (test: Pick<UnitTest, "file" | "place">) => placeKey(test).replace(/#\d+$/, "");

/**
 * Gives the solution's ids to the tests that the student's code has renamed. If any row of a table has a
 * name that the solution lacks, all its rows are matched by place, because one row may also have been
 * given the name of another.
 */
export function matchByPlace(events: TestEvent[], knownTests: UnitTest[]): TestEvent[] {
  const knownIds = new Set(knownTests.map(({ id }) => idKey(id)));
  const started = events.flatMap((event) =>
    event.event === "start" && event.test?.place !== undefined
      ? { ...event.test, id: event.id }
      : [],
  );
  const renamed = new Set(started.filter(({ id }) => !knownIds.has(idKey(id))).map(tableOf));
  if (renamed.size === 0) return events;
  const byName = new Set(
    events.flatMap((event) =>
      event.event === "start" && !(event.test && renamed.has(tableOf(event.test)))
        ? idKey(event.id)
        : [],
    ),
  );
  const vacant = new Map(
    knownTests
      .filter(
        (test) =>
          test.place !== undefined && renamed.has(tableOf(test)) && !byName.has(idKey(test.id)),
      )
      .map((test) => [placeKey(test), test.id]),
  );
  // Several rows can get the same name, so a name keeps its new id only until the next start.
  const newIds = new Map<string, string[] | undefined>();
  return events.map((event) => {
    if (!("id" in event)) return event;
    if (event.event === "start")
      newIds.set(idKey(event.id), event.test && vacant.get(placeKey(event.test)));
    return { ...event, id: newIds.get(idKey(event.id)) ?? event.id };
  });
}
