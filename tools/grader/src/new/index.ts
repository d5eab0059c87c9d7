// The sample assignments that `grade new` starts from.

export { sampleIn } from "./sample.ts";
