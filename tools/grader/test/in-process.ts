// Runs the `grade` command inside the test's own process, on the stand-in machine.
import { vi } from "vitest";
import { warn } from "../src/cli/output.ts";
import { tellError } from "../src/cli/tell-error.ts";
import { runVerb } from "../src/cli/verbs.ts";
import { standIn } from "./stand-in.ts";

/** Gives what a real run would. It changes the working folder, so two must not run at once. */
export async function gradeInProcess(cwd, args, { machine = standIn(), env = {} } = {}) {
  const printed = { stdout: "", stderr: "" };
  const spies = Object.keys(printed).map((name) =>
    vi.spyOn(process[name], "write").mockImplementation((text) => {
      printed[name] += text;
      return true;
    }),
  );
  for (const [name, value] of Object.entries({ GITHUB_ACTIONS: undefined, ...env }))
    vi.stubEnv(name, value);
  const before = process.cwd();
  process.chdir(cwd);
  try {
    const openMachine = () => ({ machine: { ...machine, warn }, async close() {} });
    const exitCode = await runVerb(args, { signal: machine.signal, openMachine }).catch(tellError);
    return { exitCode, ...printed };
  } finally {
    process.chdir(before);
    vi.unstubAllEnvs();
    for (const spy of spies) spy.mockRestore();
  }
}
