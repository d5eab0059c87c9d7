// What the tests of every package share.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa, execaSync } from "execa";
import { afterAll, onTestFinished } from "vitest";
import manifest from "../package.json" with { type: "json" };

export const root = fileURLToPath(new URL("..", import.meta.url));
export const bin = (name) => join(root, manifest.bin[name]);
export const read = (...path) => readFileSync(join(...path), "utf8");

/** A folder that holds `files`, a map from path to content, until the test ends. */
export function folder(files = {}) {
  const dir = mkdtempSync(join(tmpdir(), "leaftest-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
  return write(dir, files);
}

/** An empty folder that lasts until the test file ends. Call this outside any test. */
export function fileFolder() {
  const dir = mkdtempSync(join(tmpdir(), "leaftest-"));
  afterAll(() => rmSync(dir, { recursive: true, force: true }));
  return dir;
}

export function write(dir, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, path)), { recursive: true });
    writeFileSync(join(dir, path), content);
  }
  return dir;
}

/** Starts one of the three built programs. */
export function start(name, args, { env, ...options } = {}) {
  return execa(process.execPath, [bin(name), ...args], {
    reject: false,
    stripFinalNewline: false,
    env: { GITHUB_ACTIONS: undefined, FORCE_COLOR: undefined, ...env },
    ...options,
  });
}

export const locate = (tool) =>
  execaSync("sh", ["-c", 'command -v "$0"', tool], { reject: false }).stdout;

/** Skips the test for want of something, except under .ci/run, which installs everything. */
export function lacks(context, what) {
  if (process.env.GOLDLEAF_NO_SKIP) throw new Error(`this test needs ${what}`);
  context.skip(`needs ${what}`);
}

export function need(context, ...tools) {
  for (const tool of tools) if (!locate(tool)) lacks(context, tool);
}

export function needSandbox(context) {
  const trial = execaSync("bwrap", ["--unshare-all", "--bind", "/", "/", "true"], {
    reject: false,
  });
  if (trial.failed) lacks(context, "a working bubblewrap");
}

/** `.ci/containers` sets Podman up, and names the images that stand in for a registry's. */
export function needContainers(context) {
  needRoot(context);
  if (!process.env.GOLDLEAF_OLD_IMAGE) lacks(context, "the images of .ci/containers");
}

/** Only some machines can run these, so they may be skipped even in CI. */
export function needRoot(context) {
  if (process.platform !== "linux" || process.getuid() !== 0) context.skip("needs root on Linux");
}

/** The courses' own files are not ours to ship, so they are read from beside the checkout. */
export function courseData(context, name) {
  if (!["real-runs", "system"].includes(context.task.file.projectName))
    throw new Error("turbo caches this test's result. Move the test to a course-data.test.ts.");
  const dir = join(root, "../shared/course-data", name);
  if (!existsSync(dir)) context.skip("needs ../shared/course-data");
  return dir;
}
