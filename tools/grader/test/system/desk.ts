// A real `grade mark`, and its page in a real browser.
import { once } from "node:events";
import axe from "axe-core";
import { expect, onTestFinished } from "vitest";
import { grade } from "../helpers.ts";
import { browse } from "./browser.ts";

export async function startServer(cwd, port = 0) {
  const server = grade(cwd, ["mark", "out", "--port", `${port}`]);
  const kill = () => {
    server.kill("SIGKILL");
    return server;
  };
  onTestFinished(kill);
  const [printed] = await once(server.stdout, "data");
  const [address] = `${printed}`.match(/http:\S+/);
  return { address, port: Number(new URL(address).port), kill };
}

export async function openDesk(context, browser, address, options) {
  const { page, texts } = await browse(context, browser, "", options);
  page.on("dialog", (dialog) => dialog.accept());
  await page.setViewport({ width: 1300, height: 800 });
  const until = (selector, text) =>
    expect.poll(async () => (await texts(selector)).join(), { timeout: 20_000 }).toMatch(text);
  await page.goto(address);
  await page.waitForSelector(".line");
  const type = (keys) => page.keyboard.type(keys);
  /** Presses the keys, waits for the field that they open, and types into it. */
  async function fill(keys, field, text) {
    await type(keys);
    await page.waitForSelector(`${field}:focus`);
    await type(text);
  }
  return { page, texts, until, type, fill };
}

export async function findAxeViolations(page) {
  await page.evaluate(axe.source);
  return page.evaluate(async () => {
    const { violations } = await window.axe.run({ iframes: false });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
  });
}
