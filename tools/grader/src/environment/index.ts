// What an assignment needs installed, whether in containers, in Goldleaf's cache or on Gradescope.

export { explainFailedInstall } from "./advice.ts";
export { withCachedPackages } from "./cached-packages.ts";
export { inContainers } from "./containers.ts";
export { installFiles, installSummary } from "./install-script.ts";
export { npmFilesOf } from "./npm.ts";
export { requirementsOf } from "./requirements.ts";
export { programsWithoutPackage } from "./tools.ts";
