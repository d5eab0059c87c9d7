import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { folder, grade, lacks, locate, right, shout } from "./helpers.ts";

const hostile = "<img src=x onerror=alert(1)> #1?";

async function openClass(context) {
  const executablePath = ["chromium", "google-chrome"].map(locate).find(Boolean);
  if (!executablePath) lacks(context, "chromium");
  const cwd = folder({
    ...shout({ shrink: true }, ["one", "two", "three"]),
    "hw/cases/three/expected/stdout": "A WRONG GOLDEN\n",
    "in/Zoë/main.sh": right,
    "in/s10/main.sh": "grep -v two | tr a-z A-Z",
    "in/s9/main.sh": "grep -v one | tr a-z A-Z",
    [`in/${hostile}/main.sh`]: `echo '</td><script>alert(1)</script>${"x".repeat(500)}'`,
  });
  await grade(cwd, ["class", "hw", "in", "--out", "out", "--no-sandbox"]);

  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 360, height: 700 } });
  const surprises = [];
  page.on("dialog", (dialog) => surprises.push(dialog.message()));
  page.on("pageerror", (error) => surprises.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || surprises.push(request.url()));
  await page.goto(pathToFileURL(join(cwd, "out/index.html")).href);
  return { page, surprises };
}

test("the overview sorts, searches, and flags a check that nearly all fail", async (context) => {
  const { page, surprises } = await openClass(context);
  const names = () => page.locator("#students tbody tr:visible a").allTextContents();
  await page.getByRole("button", { name: "Score" }).click();
  expect(await names()).toEqual([hostile, "s9", "s10", "Zoë"]);
  await page.getByRole("button", { name: "Score" }).click();
  expect((await names())[0]).toBe("Zoë");
  await page.getByRole("searchbox").fill("zoe");
  expect(await names()).toEqual(["Zoë"]);

  const flagged = await page.locator(".rates li:has(.tag)").allTextContents();
  expect(flagged).toEqual([expect.stringContaining("basic/three")]);
  expect(await page.locator(".histogram li > span:first-child").allTextContents()).toEqual([
    "1",
    "",
    "",
    "2",
    "",
    "",
    "1",
    "",
    "",
    "",
    "",
  ]);
  expect(surprises).toEqual([]);
});

test("students' text stays text, and pages fit a phone in light and dark", async (context) => {
  const { page, surprises } = await openClass(context);
  const overflows = () => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
  expect(await overflows()).toBe(false);
  await page.locator("#students").getByRole("link", { name: hostile }).click();
  expect(await page.locator("h1").textContent()).toBe(hostile);
  expect(await page.locator(".diff .extra").last().textContent()).toContain("</td><script>");
  expect([await overflows(), await page.locator("img, script").count()]).toEqual([false, 0]);

  const background = async (colorScheme) => {
    await page.emulateMedia({ colorScheme });
    return page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  };
  expect(await background("dark")).not.toBe(await background("light"));
  expect(surprises).toEqual([]);
});
