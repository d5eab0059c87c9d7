// Unit tests. `frameworks/` builds and starts them, `run/` runs them until each has a result, `judge/`
// turns those results into verdicts, and `calls/` tries new calls like those that the tests make.

export { varyCalls } from "./calls/calls.ts";
export { driverPaths } from "./frameworks/drivers.ts";
export type { Framework, Need } from "./frameworks/framework.ts";
export { frameworkNamed, frameworks, needsOfFrameworks } from "./frameworks/frameworks.ts";
export { ipython } from "./frameworks/ipython.ts";
export { requireNeeds } from "./guards/tools.ts";
export { tests } from "./kind.ts";
