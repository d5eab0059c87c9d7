// Two markers in two browsers, and a server that is killed under them.
import { expect, test } from "vitest";
import { graded, read } from "../helpers.ts";
import { crashes, gradedClass, openPage, scores, startServer, tunnelTo } from "./marking-page.ts";

const moreStudents = Object.fromEntries(
  [..."defghijk"].map((name) => [`in/s${name}/main.py`, crashes(name)]),
);

async function twoMarkers(context, cwd) {
  const server = await startServer(cwd);
  const link = await tunnelTo(server);
  const ann = await openPage(context, "chrome", server.address);
  const bo = await openPage(context, "firefox", link.address, { name: "Bo" });
  return { ann, bo, link };
}

test("two markers who race through a class never get the same student", async (context) => {
  const cwd = await gradedClass(context, moreStudents);
  const { ann, bo } = await twoMarkers(context, cwd);
  const seen = [];
  for (let round = 0; round < 6; round++)
    await Promise.all(
      [ann, bo].map(async ({ page, texts, type }) => {
        seen.push(...(await texts("h1")));
        await type("fn");
        await page.waitForSelector("main[aria-busy=false]");
      }),
    );
  await ann.until(".progress", "12 of 12");
  expect(new Set(seen).size).toBe(12);
  const { students } = JSON.parse(read(cwd, "out/marking.json"));
  expect(
    students
      .map(({ full: [{ by }] }) => by)
      .sort()
      .join(""),
  ).toBe("Ann".repeat(6) + "Bo".repeat(6));
});

test("a marker who has not seen another's deduction is asked, and nothing is overwritten", async (context) => {
  const cwd = await gradedClass(context);
  const { ann, bo, link } = await twoMarkers(context, cwd);
  await bo.type("[");
  await bo.until("#marks", "also open in another tab, with Ann");
  link.delayMs = 4000;
  await ann.fill("a", "[name=text]", "Too long\n");
  await ann.until(".total .score", "14/15");
  await bo.type("f");
  link.delayMs = 0;
  await bo.until(
    ".alerts",
    'Ann has meanwhile changed the mark in design. It is now -1 "Too long"',
  );
  expect((await scores(cwd))[0]).toBe(14);
  await bo.press("Save mine over it");
  await ann.until(".choice.on", /Full marks Bo/);
  expect((await scores(cwd))[0]).toBe(15);
});

test("in a class that is split, each marker is kept to their share", async (context) => {
  const { ann, bo } = await twoMarkers(context, await gradedClass(context));
  await ann.type("t");
  await ann.page.locator("[name=markers]").fill("Ann, Bo, Cy, Di");
  await ann.press("Split the class");
  await bo.until(".progress", "0 of your 1");
  await bo.type("s");
  await (await bo.page.waitForSelector("dialog select")).select("share Bo");
  const [own] = await bo.texts(".rows .link");
  await bo.page.select("dialog select", "all");
  await bo.page.locator("dialog input").fill(own);
  await bo.type("\nfn");
  await bo.until(
    ".alerts",
    "Nobody else is left in your share. Other markers have 3 students left",
  );
});

test("after a restart every tab goes on, and an old edit is not replayed over its correction", async (context) => {
  const cwd = await gradedClass(context);
  const first = await startServer(cwd);
  const one = await openPage(context, "chrome", first.address);
  await one.fill("a", "[name=text]", "Too long\n");
  await one.until(".total .score", "14/15");
  await one.type("1");
  await one.until(".total .score", "–/15");
  const two = await openPage(context, "chrome", one.page.url());
  await first.kill();
  await two.type("1");
  await two.until("#saving", "1 not saved");
  // The second tab stays cut off, so the first takes its edit over from the browser's storage.
  await two.page.setOfflineMode(true);

  expect((await startServer(cwd)).address).toBe(first.address);
  await one.page.bringToFront();
  await one.page.reload();
  await one.until(".total .score", "14/15");
  await one.type("1");
  await one.until(".total .score", "–/15");
  await two.page.bringToFront();
  await two.fill("c", "textarea", "One more\n");
  await one.page.bringToFront();
  await one.page.reload();
  await one.until(".comment", "One more");
  await two.page.setOfflineMode(false);
  await two.page.bringToFront();
  await two.until("#saving", "Saved");
  const [{ score, comments }] = (await graded(cwd, ["publish", "out"])).report.results;
  expect([score, comments]).toEqual([null, [{ text: "One more" }]]);
});

test("with --anonymous no name reaches the browser, and a comment still quotes the real code", async (context) => {
  const cwd = await gradedClass(context);
  const link = await tunnelTo(await startServer(cwd, "--anonymous"));
  const { page, type, fill, until } = await openPage(context, "chrome", link.address, {
    name: "Marker",
  });
  const previews = () => link.received.match(/<!doctype html>/gi).length - 1;
  for (let student = 0; student < 4; student++) {
    await fill("jc", "textarea", "First line\n");
    await type("v");
    await expect.poll(previews, { timeout: 20_000 }).toBeGreaterThan(student);
    await page.keyboard.press("Escape");
    await type("]");
  }
  await type("h");
  await until(".alerts", "hidden for everyone");
  await until("#saving", "Saved");
  const all = link.received;
  expect([all.includes("words"), all.match(/\b(ann|bob|cyd)\b/gi)]).toEqual([true, null]);
  await scores(cwd);
  expect(read(cwd, "out/feedback/bob.html")).toMatch(/<mark[^>]*># By Bob/);
});
