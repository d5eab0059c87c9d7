// A small graded class, and the marking page's server on it, in the test's own process.
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { publishAgain } from "../src/cli/publish.ts";
import { MarkedClass, newSecret, serve } from "../src/marking/index.ts";
import { folder } from "./helpers.ts";
import { grade, graded, right, shout, wrong } from "./shout-in-process.ts";

export const classArgs = ["class", "hw", "in", "--out", "out"];
export const groups = [
  { name: "basic", points: 10, cases: "cases" },
  { name: "design", points: 5, manual: true },
];

/** Ann is right, and Bo and Cy share a bug. */
export async function gradedClass(files = {}, config = {}) {
  const cwd = folder({
    ...shout({ groups, ...config }),
    "in/ann/main.js": `// one\n// two\nconst x = 1;\n// four\n${right}\n`,
    "in/bo/main.js": `${wrong} // bo`,
    "in/cy/main.js": `${wrong} // cy`,
    ...files,
  });
  await grade(cwd, classArgs);
  return cwd;
}

/** What `grade publish` gives, by submission. */
export async function published(cwd, ...flags) {
  const { report } = await graded(cwd, ["publish", "out", ...flags]);
  return Object.fromEntries(report.results.map((result) => [result.submission, result]));
}

export async function marker(cwd, more) {
  const dir = join(cwd, "out");
  const publish = (release) => publishAgain(dir, release, new AbortController().signal);
  const server = await serve(
    { marked: new MarkedClass(dir), script: "", publish, ...more },
    { port: 0, secret: newSecret() },
    console.error,
  );
  onTestFinished(server.close);
  return { ...server, ...clientOf(server.address) };
}

export function clientOf(address) {
  async function ask(path, body) {
    const response = await fetch(
      address + path,
      body && { method: "POST", body: JSON.stringify(body) },
    );
    const text = await response.text();
    if (!response.ok) throw new Error(`${response.status} ${text}`);
    return path.startsWith("feedback") ? text : JSON.parse(text);
  }
  const idOf = async (name) => (await ask("class")).students.find((one) => one.name === name).id;
  const about = async (name, what = "marks", more = "") =>
    ask(`${what}?student=${await idOf(name)}${more}`);
  return {
    ask,
    about,
    edit: (edit) => ask("edit", edit),
    async editOf(name, edit) {
      const { id, handIn } = await about(name);
      return ask("edit", { student: id, handIn, ...edit });
    },
    define: (id, points, more) =>
      ask("edit", {
        kind: "define-item",
        id,
        group: "design",
        text: `Item ${id}`,
        points,
        ...more,
      }),
    rows: async (key) => (await ask("class")).students.map((row) => row[key]),
  };
}
