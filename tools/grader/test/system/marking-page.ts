// A real `grade mark`, and its page in a real browser.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout } from "node:timers/promises";
import axe from "axe-core";
import { expect, onTestFinished } from "vitest";
import { folder, grade, graded, need, shout } from "../helpers.ts";
import { browse } from "./browser.ts";

export async function startServer(cwd, ...flags) {
  const server = grade(cwd, ["mark", "out", "--port", "0", ...flags]);
  const kill = () => {
    server.kill("SIGKILL");
    return server;
  };
  onTestFinished(kill);
  const [printed] = await once(server.stdout, "data");
  const [address] = `${printed}`.match(/http:\S+/);
  return { address, port: Number(new URL(address).port), kill };
}

export async function openPage(context, browser, address, { name = "Ann", ...options } = {}) {
  const { page, texts } = await browse(context, browser, "", options);
  page.on("dialog", (dialog) => dialog.accept());
  await page.setViewport({ width: 1300, height: 800 });
  const until = (selector, text) =>
    expect.poll(async () => (await texts(selector)).join(), { timeout: 20_000 }).toMatch(text);
  await page.goto(address);
  const type = (keys) => page.keyboard.type(keys);
  // A browser that has marked this class before knows the name.
  await page.waitForSelector("[name=marker]:focus, .line");
  if (await page.$("[name=marker]")) await type(`${name}\n`);
  await page.waitForSelector("main[aria-busy=false] .line");
  /** Presses the keys, waits for the field that they open, and types into it. */
  async function fill(keys, field, text) {
    await type(keys);
    await page.waitForSelector(`${field}:focus`);
    await type(text);
  }
  /** Presses the button with these words. */
  const press = async (words) => (await page.waitForSelector(`button::-p-text(${words})`)).click();
  return { page, texts, until, type, fill, press };
}

export async function findAxeViolations(page) {
  await page.evaluate(axe.source);
  return page.evaluate(async () => {
    const { violations } = await window.axe.run({ iframes: false });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  });
}

/**
 * Another loopback port that leads to the server, as an SSH tunnel would. Its `delayMs` can be changed,
 * answers also wait for the promise `held`, and `received` has all that the server has sent through it.
 */
export async function tunnelTo({ address, port }) {
  const link = { delayMs: 0, held: Promise.resolve(), received: "" };
  const tunnel = createServer((near) => {
    const far = connect(port, "127.0.0.1");
    for (const socket of [near, far]) socket.on("error", () => {});
    near.pipe(far);
    let sent = Promise.resolve();
    const later = (send) => {
      const due = Promise.all([setTimeout(link.delayMs), link.held]);
      sent = sent.then(() => due).then(send);
    };
    far.on("data", (bytes) => {
      link.received += bytes;
      later(() => near.write(bytes));
    });
    far.on("close", () => later(() => near.end()));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => tunnel.close());
  await once(tunnel, "listening");
  return Object.assign(link, {
    address: address.replace(`127.0.0.1:${port}`, `localhost:${tunnel.address().port}`),
  });
}

export const markup = "<img src=x onerror=window.wasRun=1>";
export const classArgs = ["class", "hw", "in", "--out", "out"];
export const groups = [
  { name: "basic", points: 10, cases: "cases" },
  { name: "design", points: 5, manual: true },
];
export const crashes = (name) => `# By ${name}\nwords = input()\nprint(words[99])\n`;

/** Ann is right, Bob and Cyd share a bug, and the fourth student's name and code are markup. */
export async function gradedClass(context, files = {}, config = {}) {
  need(context, "python3");
  const cwd = folder({
    ...shout({ groups, starter: "starter", submission: { run: "python3 main.py" }, ...config }),
    "hw/starter/main.py": "words = input()\n",
    "in/ann/main.py": "# By Ann\nwords = input()\nprint(words.upper())\n",
    "in/bob/main.py": crashes("Bob"),
    "in/cyd/main.py": crashes("Cyd"),
    [`in/z${markup}/main.py`]: `print("</script>${markup}")\n`,
    ...files,
  });
  await grade(cwd, classArgs);
  return cwd;
}

export const scores = async (cwd) =>
  (await graded(cwd, ["publish", "out"])).report.results.map(({ score }) => score);
