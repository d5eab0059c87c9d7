import { expect, test } from "vitest";
import { runInProcess } from "../../../test/game-in-process.ts";
import { courseData, folder, read } from "../../../test/support.ts";

test("replays the course's own game, keeping the file's indent", async (context) => {
  const course = courseData(context, "animals");
  const cwd = folder({ animalData: read(course, "animalData") });
  const input = 'animal\nyes\nyes\nno\na cow\nDoes it say "moo"?\nsave\nquit\n';
  await runInProcess("animal", [], { cwd, input });
  expect(read(cwd, "animalData")).toBe(`${read(course, "savedGameRun")}\n`);
});
