// A bundle as a script that V8 can save in compiled form. Node 20 cannot do that for a module.
import { readFileSync } from "node:fs";
import { Script } from "node:vm";

export const bytecodePath = (bundlePath: string): string => `${bundlePath}.bytecode`;

/** The script's value is a function, which runs the bundle. */
export const bundleIn = (filename: string, cachedData?: Buffer): Script =>
  new Script(`(function(require,__filename,__dirname){${readFileSync(filename, "utf8")}\n})`, {
    filename,
    cachedData,
  });
