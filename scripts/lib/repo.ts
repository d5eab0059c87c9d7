import { fileURLToPath } from "node:url";
import { $, fs, os, path } from "zx";
import manifest from "../../package.json" with { type: "json" };

export const root = fileURLToPath(new URL("../..", import.meta.url));

export type Program = keyof typeof manifest.bin;

export const programPath = (name: Program) => path.join(root, manifest.bin[name]);

export const turboEnv = {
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
