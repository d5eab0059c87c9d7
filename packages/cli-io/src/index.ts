export { printable, reasonOf, runProgram, UsageError, UserError } from "./errors.ts";
export { decode, readLimited } from "./files.ts";
export { print } from "./output.ts";
