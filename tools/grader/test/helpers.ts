import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { packTar } from "modern-tar";
import { stringify } from "yaml";
import { ZipFile } from "yazl";
import { folder, root, start } from "../../../test/support.ts";

export * from "../../../test/support.ts";

export const fixture = (...path) => join(root, "fixtures", ...path);

/** Runs `grade` in `cwd`, with a cache of that folder's own. */
export const grade = (cwd, args, env = {}) =>
  start("grade", args, { cwd, env: { XDG_CACHE_HOME: join(cwd, ".cache"), ...env } });

/** The first result of the JSON report, with the exit status and the whole report. */
export async function graded(cwd, args, env = {}) {
  const { stdout, stderr, exitCode } = await grade(cwd, [...args, "--json"], env);
  if (stdout === "") throw new Error(stderr);
  const report = JSON.parse(stdout);
  return { ...report.results[0], report, exitCode, stderr };
}

export const statuses = ({ checks }) => checks.map(({ status }) => status);

export const under = (dir, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${dir}/${path}`, text]));

/** In hw/: a shell program must print its stdin in capitals. `config` adds to assignment.yaml. */
export const shout = ({ submission, ...config } = {}, words = ["one", "two"]) => ({
  "hw/assignment.yaml": stringify({
    version: 1,
    reference: "tr a-z A-Z",
    submission: { run: "sh main.sh", ...submission },
    groups: [{ name: "basic", points: 10, cases: "cases" }],
    ...config,
  }),
  ...Object.fromEntries(
    words.flatMap((word) => [
      [`hw/cases/${word}/stdin`, `${word}\n`],
      [`hw/cases/${word}/expected/stdout`, `${word.toUpperCase()}\n`],
    ]),
  ),
});

export const right = "tr a-z A-Z\n";

/** Grades `script` as a submission to `shout`. */
export const check = (script, config = {}, flags = []) =>
  graded(folder({ ...shout(config), "s/main.sh": script }), ["check", "hw", "s", ...flags]);

/** A zip of `files`. Names are patched in afterwards, since yazl refuses the bad ones. */
export async function zip(files, options = {}) {
  const archive = new ZipFile();
  const tame = (name) => name.replace(/\.\.|\\|^\//g, (bad) => "~".repeat(bad.length));
  for (const [name, content] of Object.entries(files)) {
    archive.addBuffer(Buffer.from(content), tame(name), options);
  }
  archive.end();
  let text = (await buffer(archive.outputStream)).toString("latin1");
  const raw = (name) => Buffer.from(name).toString("latin1");
  for (const name of Object.keys(files).filter((name) => name !== tame(name))) {
    text = text.replaceAll(raw(tame(name)), raw(name));
  }
  return Buffer.from(text, "latin1");
}

/** A tar of `files`. An entry that is no text or bytes is a header. */
export async function tar(files) {
  const entries = Object.entries(files).map(([name, body]) =>
    body.type
      ? { header: { name, size: 0, ...body } }
      : { header: { name, size: Buffer.byteLength(body) }, body },
  );
  return Buffer.from(await packTar(entries));
}

export const tgz = async (files) => gzipSync(await tar(files), { level: 1 });
