// `grade mark`: a server on this machine, and in page/ what it runs in the browser.

export { keepAddress, keptAddress, newSecret } from "./address.ts";
export { carryRubric } from "./carry-rubric.ts";
export { MarkedClass } from "./marked-class.ts";
export { serve } from "./server.ts";
