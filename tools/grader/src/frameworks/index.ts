// How each framework of unit tests is built and run. `checks/tests/` judges what they report.

export { driverPaths } from "./drivers.ts";
export { type TestEvent, type TestFailure, type UnitTest, unitTest } from "./events.ts";
export {
  type CallLanguage,
  type Command,
  type Framework,
  type Lab,
  type LabFiles,
  recordFile,
  type Suite,
} from "./framework.ts";
export { frameworkNamed, frameworks } from "./frameworks.ts";
