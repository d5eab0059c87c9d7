// Real browsers. Each starts once for a test file, and each test gets a tab of its own.
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch } from "puppeteer-core";
import { afterAll, onTestFinished } from "vitest";
import { fileFolder, lacks, locate } from "../helpers.ts";

const programs = { chrome: ["chromium", "google-chrome"], firefox: ["firefox-esr", "firefox"] };
export const browsers = Object.keys(programs);

const downloadsParent = fileFolder();
const started = new Map();
afterAll(() =>
  Promise.allSettled([...started.values()].map(async (one) => (await one).browser.close())),
);

/** `visit` opens a file of `cwd`/out. The browser saves files in the folder `downloads`. */
export async function browse(context, name, cwd, { isDark = false } = {}) {
  const executablePath = programs[name].map(locate).find(Boolean);
  if (!executablePath) lacks(context, programs[name][0]);
  // Firefox takes its colour scheme only when it starts, so dark pages need a second Firefox.
  const key = name === "firefox" && isDark ? "dark firefox" : name;
  if (!started.has(key)) started.set(key, startBrowser(name, executablePath, isDark));
  const { browser, downloads } = await started.get(key);

  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.setViewport({ width: 390, height: 700 });
  if (name === "chrome") {
    const value = isDark ? "dark" : "light";
    await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
  }
  return {
    page,
    downloads,
    visit: (file) => page.goto(pathToFileURL(join(cwd, "out", file)).href),
    /** The text of those that can be seen. */
    texts: (selector) =>
      page.$$eval(selector, (all) =>
        all.filter((one) => one.checkVisibility()).map((one) => one.textContent),
      ),
  };
}

async function startBrowser(name, executablePath, isDark) {
  const downloads = mkdtempSync(join(downloadsParent, "downloads-"));
  const isChrome = name === "chrome";
  const browser = await launch({
    browser: name,
    executablePath,
    // Chromium's own sandbox refuses to start as root.
    args: isChrome && process.getuid?.() === 0 ? ["--no-sandbox"] : [],
    downloadBehavior: isChrome ? { policy: "allow", downloadPath: downloads } : undefined,
    extraPrefsFirefox: {
      "layout.css.prefers-color-scheme.content-override": isDark ? 0 : 1,
      // Back then has to load the page again, which is the harder case.
      "browser.sessionhistory.max_total_viewers": 0,
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
    },
  });
  return { browser, downloads };
}
