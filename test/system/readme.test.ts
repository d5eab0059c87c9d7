// The README's examples run as they stand in a fresh clone.
import { once } from "node:events";
import { execa } from "execa";
import { beforeAll, expect, test } from "vitest";
import { freshClone } from "../fresh-clone.ts";
import { textsOf } from "../markdown.ts";
import { fileFolder, need, needSandbox, read } from "../support.ts";

const home = fileFolder();
let inClone = {};
beforeAll(async () => {
  inClone = await freshClone(home);
});

const type = (line, options = {}) =>
  execa("bash", ["-c", `pnpm() { npx -y pnpm@10 "$@"; }\n${line}`], {
    ...inClone,
    reject: false,
    stripFinalNewline: false,
    ...options,
  });

async function succeeds(line, options = {}) {
  const { all, exitCode } = await type(line, options);
  expect(exitCode, `${line}\n${all}`).toBe(0);
  return all;
}

/** The marking page is served until Ctrl-C, which a terminal sends to the whole process group. */
async function servesUntilCtrlC(line) {
  const server = type(line, { detached: true });
  let printed = "";
  server.all.on("data", (bytes) => {
    printed += bytes;
  });
  const ended = server.then(() => "ended");
  while (!printed.includes("http://"))
    expect(await Promise.race([once(server.all, "data"), ended]), printed).not.toBe("ended");
  process.kill(-server.pid, "SIGINT");
  await server;
}

test("the README's commands succeed, and print the question that it shows", {
  timeout: 900_000,
}, async (context) => {
  needSandbox(context);
  need(context, "git", "npx", "python3", "g++", "make");
  let printed = "";
  for (const line of textsOf("README.md", "sh").join("").trimEnd().split("\n")) {
    // .ci/run has run the quick tests with this very command, so they are not run a second time.
    if (line.startsWith("npx -y pnpm@10 test ")) continue;
    if (line.startsWith("pnpm grade mark ")) await servesUntilCtrlC(line);
    else printed += await succeeds(line);
  }
  for (const shown of textsOf("README.md", "")) expect(printed).toContain(shown);
  expect(read(inClone.cwd, "grades/grades.csv")).toContain("drops-ties,");
});

test.for(textsOf("README.md", "console"))("the README's game %#", async (transcript) => {
  // At a terminal, an answer follows its prompt on the same line. A pipe's answers are not echoed.
  const [command, ...lines] = transcript.trimEnd().split("\n");
  const turns = lines.map((line) => /^(.*[):]) (.+)$/.exec(line)?.slice(1) ?? [line]);
  const input = turns.flatMap(([, answer]) => (answer ? [`${answer}\n`] : [])).join("");
  const shown = turns.map(([prompt]) => `${prompt}\n`).join("");
  expect((await succeeds(command.slice(2), { input })).slice(-shown.length)).toBe(shown);
});

test("the card game's task shows the same output as the README", () => {
  const [shown] = textsOf("fixtures/card-game/README.md", "");
  expect(textsOf("README.md", "console")[0]).toContain(shown);
});
