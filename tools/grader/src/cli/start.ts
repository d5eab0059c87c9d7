#!/usr/bin/env node
// The `grade` command. It runs the grader's bundle, from the bytecode that the build left beside it.
// Compiling the bundle's text takes a tenth of a second, which a student would wait for at each check.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { bundleIn, bytecodePath } from "./bytecode.ts";

const path = join(__dirname, "grader.cjs");
// An export has no bytecode, and another version of Node ignores it. The bundle is then compiled from
// its text.
const bytecode = existsSync(bytecodePath(path)) ? readFileSync(bytecodePath(path)) : undefined;
bundleIn(path, bytecode).runInThisContext()(require, path, __dirname);
