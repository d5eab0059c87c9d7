// A class in each framework with decoys, against the same class without them.
// `--labs pytest,go` chooses the frameworks, and `--rounds 5` gives a steadier figure.
import { argv } from "zx";
import { labClass, labNames } from "./labs.ts";
import { race, report } from "./measure.ts";
import { setUpClass } from "./small-class.ts";

for (const tests of labNames.filter((name) => argv.labs?.split(",").includes(name) ?? true)) {
  const classWith = (decoys: boolean) => setUpClass(labClass(tests, { decoys })).ours;
  const times = await race(argv.rounds ?? 1, classWith(true), classWith(false));
  report(`A ${tests} class with decoys / without`, times, {
    limit: tests === "go" || tests === "jest" ? 2.3 : 1.9,
    goal: 1.5,
  });
}
