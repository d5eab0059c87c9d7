// A step of the build: compiles the grader's bundle, for start.ts to load.
import { writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { bundleIn, bytecodePath } from "./bytecode.ts";

const path = "dist/grader.cjs";
// V8 would leave each function until its first call. It records its flags, so they are put back.
setFlagsFromString("--no-lazy");
const script = bundleIn(path);
setFlagsFromString("--lazy");
writeFileSync(bytecodePath(path), script.createCachedData());
