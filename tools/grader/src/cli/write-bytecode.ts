// A step of the build: compiles the grader's bundle, for start.ts to load.
import { writeFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { bundleIn, bytecodePath } from "./bytecode.ts";

const path = "dist/grader.cjs";
// Without this flag, V8 compiles each function only at its first call. The bytecode records the flags,
// so they are restored afterwards.
setFlagsFromString("--no-lazy");
const script = bundleIn(path);
setFlagsFromString("--lazy");
writeFileSync(bytecodePath(path), script.createCachedData());
