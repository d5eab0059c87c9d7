// Decides which files, tests and inputs are secret. The import, the exports, the sandbox and the feedback all ask here.

export { exposedGoldens, exposureWarnings, judgesOnlyPartOf } from "./exposure.ts";
export { secrecyOfTests, type TestSecrecy } from "./test-files.ts";
