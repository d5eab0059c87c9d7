// Runs either game inside the test's own process, from its source.
import { Readable } from "node:stream";
import { vi } from "vitest";

const shared = vi.hoisted(() => ({ programs: new Map(), printed: { stdout: "", stderr: "" } }));

// A game hands its main function to `runProgram` when it is loaded. Here that function is kept, so
// that it can be run many times. `print` is replaced because it writes straight to descriptor 1.
vi.mock("../packages/cli-io/dist/index.js", async (importOriginal) => {
  const original = await importOriginal();
  return {
    ...original,
    runProgram: (name, main) => shared.programs.set(name, () => original.runProgram(name, main)),
    print: (text) => record("stdout", text),
  };
});

const loaders = {
  animal: () => import("../apps/animal-cli/src/main.ts"),
  game: () => import("../apps/game-cli/src/main.ts"),
};

/** Gives what `start` would. It changes the working folder, so two must not run at once. */
export async function runInProcess(name, args, { cwd, input = "" }) {
  await loaders[name]();
  shared.printed = { stdout: "", stderr: "" };
  const spies = [
    vi.spyOn(process, "stdin", "get").mockReturnValue(Readable.from([Buffer.from(input)])),
    vi.spyOn(process.stderr, "write").mockImplementation((text) => record("stderr", text)),
    vi.spyOn(console, "error").mockImplementation((line) => record("stderr", `${line}\n`)),
  ];
  const before = { cwd: process.cwd(), argv: process.argv, exitCode: process.exitCode };
  process.chdir(cwd);
  process.argv = [process.execPath, name, ...args];
  process.exitCode = 0;
  try {
    await shared.programs.get(name)();
    return { exitCode: process.exitCode, ...shared.printed };
  } finally {
    process.chdir(before.cwd);
    process.argv = before.argv;
    process.exitCode = before.exitCode;
    for (const spy of spies) spy.mockRestore();
  }
}

function record(stream, text) {
  shared.printed[stream] += text;
  return true;
}
