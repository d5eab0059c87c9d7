// The marking page in real browsers, against a real `grade mark`.
import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { grade, graded, read, write } from "../helpers.ts";
import { browsers } from "./browser.ts";
import {
  classArgs,
  findAxeViolations,
  gradedClass,
  groups,
  markup,
  openPage,
  scores,
  startServer,
  tunnelTo,
} from "./marking-page.ts";

describe.each(browsers)("%s", (browser) => {
  test("a class is marked and published by keyboard", async (context) => {
    const cwd = await gradedClass(context);
    const { page, texts, until, type, fill } = await openPage(
      context,
      browser,
      (await startServer(cwd)).address,
    );
    expect(await texts(".starter code")).toEqual(["words = input()"]);
    await type("fn");
    await until("h1", "bob");
    await fill("a", "[name=text]", "Reads past the end\n");
    await until(".total .score", "4/15");
    await type("e");
    await until(".line:focus code", "words[99]");
    await fill("c", "textarea", "Look at `99`.\n");
    await until(".line.pointed + .comment code", "99");
    await type("n1e");
    await until("h1", "cyd");
    await fill("c", "textarea", "look");
    await page.keyboard.press("ArrowDown");
    await type("\n");
    await until(".comment", "Look at 99");
    await type("n1u");
    await until(".alerts", "Undone");
    await type("f");
    await until("#saving", "Saved");
    await until(".progress", "4 of 4");
    expect([
      await texts("h1"),
      await page.evaluate(() => [window.wasRun ?? 0, document.images.length]),
    ]).toEqual([[`z${markup}`], [0, 0]]);

    await type("p");
    await page.waitForSelector("dialog input:focus");
    await page.keyboard.press("Tab");
    await type("\n");
    await until("#published", "Published.");
    expect(read(cwd, "out/grades.csv").match(/(?<=,)\d+(?=,15,)/g)).toEqual(["15", "4", "4", "5"]);
    expect(read(cwd, "out/feedback/cyd.html")).toMatch(
      /Reads past the end.*words\[99\].*Look at <code>99/s,
    );
  });

  test("on a slow link, what is typed after c is a comment, and no command", async (context) => {
    const cwd = await gradedClass(context);
    const link = await tunnelTo(await startServer(cwd));
    const { type, until, texts } = await openPage(context, browser, link.address);
    const gate = new EventTarget();
    link.held = once(gate, "open");
    await type("[cfix 1 bug\n");
    expect(await texts("h1")).toEqual(["ann"]);
    gate.dispatchEvent(new Event("open"));
    await until(".comment .prose", /^fix 1 bug$/);
    await until("#saving", "Saved");
    expect([await texts("h1"), await scores(cwd)]).toEqual([
      [`z${markup}`],
      [null, null, null, null],
    ]);
  });

  test("Esc closes the preview from inside, and puts a comment aside", async (context) => {
    const { address } = await startServer(await gradedClass(context));
    const { page, type, fill, until } = await openPage(context, browser, address);
    await type("v");
    await page.waitForFunction(() => {
      const preview = document.querySelector("iframe")?.contentDocument;
      return preview?.readyState === "complete" && preview.querySelector("summary");
    });
    const frame = await (await page.waitForSelector("iframe")).contentFrame();
    await (await frame.waitForSelector("summary")).focus();
    await page.keyboard.press("Escape");
    await page.waitForSelector("dialog", { hidden: true });

    await fill("jjc", "textarea", "Half a");
    await page.keyboard.press("Escape");
    await until("#saving", "Unfinished");
    await type("][jjc");
    await page.waitForSelector("textarea:focus");
    await page.keyboard.press("End");
    await type(" thought\n");
    await until("#saving", "Saved");
    await until(".comment .prose", /^Half a thought$/);
  });

  test.for([false, true])("every view passes axe, in the dark: %s", async (isDark, context) => {
    const cwd = await gradedClass(context);
    const { page, until, type, fill } = await openPage(
      context,
      browser,
      (await startServer(cwd)).address,
      { isDark },
    );
    const violations = () => findAxeViolations(page);
    await type("]");
    await until("h1", "bob");
    await fill("a", "[name=text]", "An item\n");
    await fill("ec", "textarea", "A comment\n");
    await fill("m", "[name=adjust]", "two\n");
    await until(".alerts", "must be a number");
    await fill("kc", "textarea", "A");
    expect(await violations()).toEqual([]);
    await page.keyboard.press("Escape");
    for (const key of "sbqvpt?") {
      await type(key);
      await page.waitForSelector("dialog[open]");
      expect([key, await violations()]).toEqual([key, []]);
      await page.keyboard.press("Escape");
      await page.waitForSelector("dialog", { hidden: true });
    }
  });
});

test("typing never turns into commands when a student does not come, or a regrade does", async (context) => {
  const cwd = await gradedClass(context, { "late/ann/main.py": "print(input().upper())\n" });
  const server = await startServer(cwd);
  const link = await tunnelTo(server);
  const { page, type, until, fill } = await openPage(context, "chrome", link.address);
  await fill("m", "[name=adjust]", "");
  await page.type("[name=comment]", "Good");
  const id = await page.evaluate(() => location.hash.slice(1));
  const isOfAnn = (response) => response.url().includes(`/marks?student=${id}`);
  await Promise.all([
    page.waitForResponse(isOfAnn, { timeout: 120_000 }),
    grade(cwd, [...classArgs.with(2, "late"), "--add"]),
  ]);
  await type(" effort\n");
  await until(".alerts", "new submission");

  link.delayMs = 600;
  await server.kill();
  await page.keyboard.type("[cindex 0 will go off", { delay: 100 });
  await until("#saving", "Cannot save");
  const [{ score, comment }] = (await graded(cwd, ["publish", "out"])).report.results;
  expect([score, comment]).toEqual([null, "Good effort"]);
});

test("f never takes a deduction back, a adds to any group, and c stays on its line", async (context) => {
  const cwd = await gradedClass(
    context,
    {},
    { groups: [...groups, { name: "style", points: 3, manual: true }] },
  );
  const { page, until, type, fill, press } = await openPage(
    context,
    "chrome",
    (await startServer(cwd)).address,
  );
  await fill("jja", "[name=text]", "Long lines");
  await page.select("[name=group]", "style");
  await type("\n");
  await fill("c", "textarea", "Here\n");
  await until(".line:nth-of-type(2) + .comment", "Here");
  await type("ff");
  await until(".alerts", "f changes nothing");
  await until(".total .score", "17/18");

  await page.click("[aria-label=style] .choice");
  await until(".alerts", "took back: Long lines");
  await until(".total .score", "18/18");
  await press("Undo");
  await until(".total .score", "17/18");
  await until("[aria-label=style] .choice.on .signed", /^Ann$/);
});

test("the page says what is left to mark and to publish, and a reload keeps its filter", async (context) => {
  const { address } = await startServer(await gradedClass(context));
  const { page, until, type, press } = await openPage(context, "chrome", address);
  await type("fnfnfnn");
  await until(".alerts", "This student is still to be marked. Nobody else is left.");
  await until("#saving", "Saved");
  await until("header", "marks not published");
  await type("p");
  await (await page.waitForSelector("dialog .primary")).click();
  await until("#published", "Published.");
  await press("Close");
  await until("header", /^(?!.*not published)/s);
  await type("fn");
  await until(".alerts", "Everyone is marked");
  await until("header", "marks not published");

  await type("s");
  await (await page.waitForSelector("dialog select")).select("failing");
  await page.reload();
  await until(".progress", "Showing: Fails a check");
});

test("a notebook's saved text and pictures are shown, and its HTML never runs", async (context) => {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7" onload="top.wasRun=1"/>`;
  const outputs = [
    { output_type: "stream", text: [`55055 ${markup}`] },
    { output_type: "display_data", data: { "text/html": markup, "text/plain": "a table" } },
    { output_type: "display_data", data: { "image/svg+xml": [svg] } },
    { output_type: "display_data", data: { "image/png": `x" onerror="window.wasRun=1` } },
  ];
  const notebook = JSON.stringify({ cells: [{ cell_type: "code", source: "print(1)", outputs }] });
  const cwd = await gradedClass(context, { "in/ann/work.ipynb": notebook });
  const { page, texts } = await openPage(context, "chrome", (await startServer(cwd)).address);
  await page.waitForFunction(() => [...document.images].every(({ complete }) => complete));
  expect(await texts(".saved-outputs pre")).toEqual([`55055 ${markup}`, "a table"]);
  expect(
    await page.evaluate(() => [
      window.wasRun ?? 0,
      ...[...document.images].map((image) => image.naturalWidth),
    ]),
  ).toEqual([0, 7, 0]);
});

test("a bug is marked once and undone, names can be hidden, and a regrade shows up", async (context) => {
  const cwd = await gradedClass(context);
  const { page, texts, until, type, fill, press } = await openPage(
    context,
    "chrome",
    (await startServer(cwd)).address,
  );
  await fill("a", "[name=text]", "Off the end\n");
  await type("]b");
  await (await page.waitForSelector("dialog details[open] .item input")).click();
  await until("dialog", "given to 2 of 2");
  expect(await scores(cwd)).toEqual([14, 4, 4, null]);
  await page.type("dialog details[open] textarea", "Of by one");
  await press("Give the comment");
  await (await page.waitForSelector("dialog .comment .link")).click();
  await page.locator("dialog details[open] textarea").fill("Off by one");
  await press("Change the comment");
  await until("dialog .comment", /^Off by oneGiven to 2 of 2[^,]*$/);
  await page.keyboard.press("Escape");
  await until("#flags", "through a common bug");
  await type("y");
  await page.waitForSelector("#flags", { hidden: true });
  await type("u");
  await until("#flags", "through a common bug");
  await type("uuu");
  await until(".total .score", "–/15");

  await type("h");
  await until("h1", /^Student \w{6}$/);
  await page.waitForSelector("main[aria-busy=false]");
  expect((await texts("#marking")).join()).not.toMatch(/bob/i);
  await type("f");
  write(cwd, { "in/bob/main.py": "print(input().upper())\n" });
  await grade(cwd, classArgs);
  await until("#flags", "earlier submission");
  expect([await texts(".line code"), await texts(".total .score")]).toEqual([
    ["print(input().upper())"],
    ["15/15"],
  ]);
});
