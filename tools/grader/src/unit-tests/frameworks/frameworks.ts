import { cargo } from "./cargo.ts";
import { catch2 } from "./catch2.ts";
import { doctest } from "./doctest.ts";
import type { Framework } from "./framework.ts";
import { goTest } from "./go-test.ts";
import { googletest } from "./googletest.ts";
import { junit } from "./junit.ts";
import { nodeTest } from "./node-test.ts";
import { pytest } from "./pytest.ts";
import { unittest } from "./unittest.ts";
export const frameworks: Framework[] = [
  pytest,
  unittest,
  doctest,
  junit,
  googletest,
  catch2,
  nodeTest,
  cargo,
  goTest,
];

export const frameworkNamed = (name: string | undefined): Framework | undefined =>
  frameworks.find((framework) => framework.name === name);
