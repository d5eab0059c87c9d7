// The sample assignments that `grade new` starts from.

export { starterIn } from "./starter.ts";
