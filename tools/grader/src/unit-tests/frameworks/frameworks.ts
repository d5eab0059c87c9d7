import { type Assignment, type Group, providedFiles } from "#model";
import { cargo } from "./cargo.ts";
import { catch2 } from "./catch2.ts";
import { doctest } from "./doctest.ts";
import type { Framework, Need } from "./framework.ts";
import { goTest } from "./go-test.ts";
import { googletest } from "./googletest.ts";
import { jest, nodeTest } from "./javascript.ts";
import { junit } from "./junit.ts";
import { pytest } from "./pytest.ts";
import { unittest } from "./unittest.ts";
export const frameworks: Framework[] = [
  pytest,
  unittest,
  doctest,
  junit,
  googletest,
  catch2,
  jest,
  nodeTest,
  cargo,
  goTest,
];

export const frameworkNamed = (name: string | undefined): Framework | undefined =>
  frameworks.find((framework) => framework.name === name);

/** What a machine must have in order to run the unit tests of these groups. */
export const needsOfFrameworks = (assignment: Assignment, groups: Group[]): Need[] =>
  groups.flatMap(
    (group) =>
      frameworkNamed(group.source.needs.framework)?.needs(providedFiles(assignment, group)) ?? [],
  );
