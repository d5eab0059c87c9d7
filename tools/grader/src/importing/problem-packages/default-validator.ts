// The flags of the format's default output validator, as the keys of a group.
import type { ProblemPackage } from "./package.ts";

export interface ComparisonKeys {
  compare: "tokens" | "exact";
  ignoreCase?: true;
  tolerance?: number | { absolute?: number; relative?: number };
}

/** `where` is the path that an error names. */
export function comparisonFor(flags: string[], where: string, source: ProblemPackage) {
  const keys: ComparisonKeys = { compare: "tokens", ignoreCase: true };
  const tolerance: { absolute?: number; relative?: number } = {};
  const rest = [...flags];
  for (let flag = rest.shift(); flag !== undefined; flag = rest.shift()) {
    if (flag === "case_sensitive") keys.ignoreCase = undefined;
    else if (flag === "space_change_sensitive") keys.compare = "exact";
    else if (/^float_(absolute_|relative_)?tolerance$/.test(flag)) {
      const value = Number(rest.shift());
      if (!Number.isFinite(value) || value < 0) {
        source.refuse(where, `the validator flag ${flag} needs a number after it, such as 1e-6`);
      }
      if (!flag.includes("relative")) tolerance.absolute = value;
      if (!flag.includes("absolute")) tolerance.relative = value;
    } else {
      const reason = "and problem.yaml asks for no validator of the package's own";
      source.refuse(where, `the default validator has no flag "${flag}", ${reason}`);
    }
  }
  keys.tolerance = tolerance.absolute === tolerance.relative ? tolerance.absolute : tolerance;
  return keys;
}
