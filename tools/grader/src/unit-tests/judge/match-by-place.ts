// A test's name may be built from the student's code, as with `ids=str`. Such a test is known by its place.

import type { TestEvent, UnitTest } from "../frameworks/events.ts";
import { idKey } from "./outcome.ts";

const placeKey = ({ file, place }: Pick<UnitTest, "file" | "place">) => `${file}\0${place}`;

/**
 * Gives the solution's id to each test that has a name which the solution's tests lack, and that stands
 * in the place of one which the run does not report by name.
 */
export function matchByPlace(events: TestEvent[], knownTests: UnitTest[]): TestEvent[] {
  const knownIds = new Set(knownTests.map(({ id }) => idKey(id)));
  const reported = new Set(events.flatMap((event) => ("id" in event ? idKey(event.id) : [])));
  const vacant = new Map(
    knownTests
      .filter(({ id, place }) => place !== undefined && !reported.has(idKey(id)))
      .map((test) => [placeKey(test), test.id]),
  );
  if (vacant.size === 0) return events;
  // Several rows can get the same name, so a name keeps its new id only until the next start.
  const newIds = new Map<string, string[] | undefined>();
  return events.map((event) => {
    if (!("id" in event) || knownIds.has(idKey(event.id))) return event;
    if (event.event === "start")
      newIds.set(idKey(event.id), event.test && vacant.get(placeKey(event.test)));
    return { ...event, id: newIds.get(idKey(event.id)) ?? event.id };
  });
}
