// The marking page in real browsers, against a real `grade mark`.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { describe, expect, onTestFinished, test } from "vitest";
import { folder, grade, graded, need, read, shout, write } from "../helpers.ts";
import { browsers } from "./browser.ts";
import { findAxeViolations, openDesk, startServer } from "./desk.ts";

const markup = "<img src=x onerror=window.wasRun=1>";
const classArgs = ["class", "hw", "in", "--out", "out"];
const groups = [
  { name: "basic", points: 10, cases: "cases" },
  { name: "design", points: 5, manual: true },
];
const crashes = (name) => `# By ${name}\nwords = input()\nprint(words[99])\n`;

async function gradedClass(context) {
  need(context, "python3");
  const cwd = folder({
    ...shout({ groups, starter: "starter", submission: { run: "python3 main.py" } }),
    "hw/starter/main.py": "words = input()\n",
    "in/ann/main.py": "# By Ann\nwords = input()\nprint(words.upper())\n",
    "in/bob/main.py": crashes("Bob"),
    "in/cyd/main.py": crashes("Cyd"),
    [`in/z${markup}/main.py`]: `print("</script>${markup}")\n`,
  });
  await grade(cwd, classArgs);
  return cwd;
}

const scores = async (cwd) =>
  (await graded(cwd, ["publish", "out"])).report.results.map(({ score }) => score);

describe.each(browsers)("%s", (browser) => {
  test("a class is marked and published by keyboard", async (context) => {
    const cwd = await gradedClass(context);
    const { page, texts, until, type, fill } = await openDesk(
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

  test("the page says that it is not saved while the server is dead, and loses nothing", async (context) => {
    const cwd = await gradedClass(context);
    const first = await startServer(cwd);
    const { page, until, type } = await openDesk(context, browser, first.address);
    await first.kill();
    await type("f");
    await until("#saving", "1 not saved");
    const second = await startServer(cwd, first.port);
    await until(".alerts", "started again");
    await page.goto(second.address);
    await until("#saving", "Saved");
    await until(".progress", "1 of 4");
    expect(await scores(cwd)).toEqual([15, null, null, null]);
  });

  test.for([false, true])("every view passes axe, in the dark: %s", async (isDark, context) => {
    const cwd = await gradedClass(context);
    const { page, until, type, fill } = await openDesk(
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
    for (const key of "sbqvp?") {
      await type(key);
      await page.waitForSelector("dialog[open]");
      expect([key, await violations()]).toEqual([key, []]);
      await page.keyboard.press("Escape");
      await page.waitForSelector("dialog", { hidden: true });
    }
  });
});

test("a second marker comes through a tunnel, gets another student, and sees the first one's work", async (context) => {
  const cwd = await gradedClass(context);
  const { address, port } = await startServer(cwd);
  const tunnel = createServer((near) => {
    const far = connect(port, "127.0.0.1");
    for (const socket of [near, far]) socket.on("error", () => {});
    near.pipe(far).pipe(near);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => tunnel.close());
  await once(tunnel, "listening");
  const one = await openDesk(context, "chrome", address);
  await one.fill("a", "[name=text]", "Shared\n");
  await one.type("n");
  await one.until("h1", "bob");
  const two = await openDesk(
    context,
    "firefox",
    address.replace(`127.0.0.1:${port}`, `localhost:${tunnel.address().port}`),
  );
  await two.until("h1", "cyd");
  await Promise.all([one.type("f"), two.type("1")]);
  await one.until(".progress", "3 of 4");
  expect(await scores(cwd)).toEqual([14, 5, 4, null]);
});

test("a bug is marked once and undone, names can be hidden, and a regrade shows up", async (context) => {
  const cwd = await gradedClass(context);
  const { page, texts, until, type, fill } = await openDesk(
    context,
    "chrome",
    (await startServer(cwd)).address,
  );
  await fill("a", "[name=text]", "Off the end\n");
  await type("]b");
  await (await page.waitForSelector("dialog details[open] .item button")).click();
  await until("dialog", "given to 2 of 2");
  expect(await scores(cwd)).toEqual([14, 4, 4, null]);
  await page.keyboard.press("Escape");
  await until("#flags", "through a common bug");
  await type("u");
  await until(".total .score", "–/15");

  await type("h");
  await until("h1", /^Student \w{5}$/);
  expect((await texts("#desk")).join()).not.toMatch(/bob/i);
  await type("f");
  write(cwd, { "in/bob/main.py": "print(input().upper())\n" });
  await grade(cwd, classArgs);
  await until("#flags", "earlier submission");
  expect([await texts(".line code"), await texts(".total .score")]).toEqual([
    ["print(input().upper())"],
    ["15/15"],
  ]);
});
