import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { $, fs, os, path } from "zx";
import manifest from "../../package.json" with { type: "json" };

export const root = fileURLToPath(new URL("../..", import.meta.url));

export type Program = keyof typeof manifest.bin;

export const programPath = (name: Program) => path.join(root, manifest.bin[name]);

const turboEnv = {
  ...process.env,
  // turbo starts pnpm from each package's folder, so it needs an absolute path to it.
  PATH: [path.join(root, "node_modules/.bin"), process.env.PATH].join(path.delimiter),
  TURBO_TELEMETRY_DISABLED: "1",
};

/** Builds whatever is out of date. Silent unless it fails, so that stdout stays the program's. */
export async function build(): Promise<void> {
  const result = await $({ cwd: root, env: turboEnv, quiet: true, nothrow: true })`turbo run build`;
  if (result.ok) return;
  console.error(result.stdall);
  process.exit(2);
}

/** Runs one of the repository's tools in this terminal. The script then exits with its status. */
export async function runTool(name: string, args: string[]): Promise<void> {
  // Ctrl-C reaches the tool too. Wait until it has stopped.
  process.on("SIGINT", () => {});
  const options = { cwd: root, env: turboEnv, stdio: "inherit", reject: false } as const;
  process.exitCode = (await execa(name, args, options)).exitCode ?? 130;
}

const scratchFolders: string[] = [];
process.on("exit", () => {
  for (const dir of scratchFolders) fs.rmSync(dir, { recursive: true, force: true });
});

/** A folder that is removed when the script ends. */
export function scratch(): string {
  const dir = fs.mkdtempSync(path.join(os.tmpdir(), "goldleaf-script-"));
  scratchFolders.push(dir);
  return dir;
}
