// The pages in real browsers: searching, saving, a phone's width, paper and accessibility.
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { folder, need, shout } from "../helpers.ts";
import { browse, browsers } from "./browser.ts";
import { gradeClass, hostile, largeInput, mixedClass } from "./pages-class.ts";

const pages = [
  "index.html",
  ...["Zoë O’Brien", "Ann Lee", "Łukasz", "Søren Groß", "broken", hostile].map(
    (name) => `feedback/${name}.html`,
  ),
];

const unfoldAll = () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
};

test("the class page opens with who needs attention, and a rate opens to its input", async (context) => {
  const { page, visit, texts } = await browse(context, "chrome", await mixedClass());
  await visit("index.html");
  expect(await texts("header + #attention a")).toEqual(["broken", "twice"]);
  expect(await texts("#attention .reason")).toEqual([
    expect.stringContaining("broken.zip is damaged"),
    expect.stringContaining("Also looks like a submission"),
  ]);
  expect(await texts("#never-ran a")).toEqual(["Łukasz"]);
  // Nearly all fail the note `design` too.
  expect(await texts(".rate summary:has(.tag)")).toEqual([expect.stringContaining("basic/wrong")]);
  expect(await texts(".histogram li > span:first-child")).toEqual([
    "2",
    "4",
    "",
    "",
    "",
    "1",
    "",
    "1",
    "",
    "",
    "",
  ]);
  await page.click(".rate summary:has(.tag)");
  expect(await texts(".rate[open] pre")).toEqual(["wrong\n", "A WRONG GOLDEN\n"]);
  expect(await texts(".rate[open] a")).toHaveLength(6);
  expect(await texts("tr:has([href*=Gro]) .tag")).toEqual(["wrong-output", "failed"]);

  await visit("feedback/Søren Groß.html");
  expect(await texts("h2 code")).toContain("! grep -q TODO main.sh");
  expect(await texts(".hint")).toEqual(["Use tr.", "Finish each TODO."]);
  expect(await texts(".try-it pre")).toContainEqual(expect.stringContaining("grep -q TODO"));
  await visit("feedback/Łukasz.html");
  expect(await texts(".try-it pre")).toEqual([expect.stringContaining("sh build.sh")]);
});

describe.each(browsers)("in %s", (name) => {
  test("search is forgiving and counts, and it and the sort survive Back", async (context) => {
    const { page, visit, texts } = await browse(context, name, await mixedClass());
    await visit("index.html");
    const names = () => texts("#students tbody a");
    await page.click("#students th:nth-child(2) button");
    expect((await names()).slice(-2)).toEqual(["Søren Groß", "twice"]);
    async function search(query) {
      await page.$eval("#search", (box) => box.select());
      await page.type("#search", query);
      return names();
    }
    expect(await search("soren gross")).toEqual(["Søren Groß"]);
    expect(await search("lukasz")).toEqual(["Łukasz"]);
    expect(await search("O'Brien zoe")).toEqual(["Zoë O’Brien"]);
    expect(await search("Lee, Ann")).toEqual(["Ann Lee"]);
    expect(await search("exit status")).toEqual(["Ann Lee"]);
    expect([await search("nobody"), await texts("#matches")]).toEqual([[], ["0 of 8"]]);

    await search("lee");
    await page.click("#students th button");
    await page.click("#students th button");
    const link = "#students tbody tr:not([hidden]) a";
    await Promise.all([page.waitForNavigation(), page.click(link)]);
    expect(await texts("h1")).toEqual(["Bob Lee"]);
    await page.goBack();
    expect([await names(), await texts("#matches")]).toEqual([["Bob Lee", "Ann Lee"], ["2 of 8"]]);
  });

  test("a search finds a word in a name, and in a remark too", async (context) => {
    const cwd = await gradeClass({
      ...shout({}, ["one"]),
      "in/Zipporah/main.sh": "tr a-z A-Z",
      "in/ann.zip": "This is no archive.",
      "in/bob/main.sh": "tr a-z A-Z",
    });
    const { page, visit, texts } = await browse(context, name, cwd);
    await visit("index.html");
    await page.type("#search", "zip");
    expect((await texts("#students tbody a")).sort()).toEqual(["Zipporah", "ann"]);
  });

  test("a saved download is the input, and the printed line then works", async (context) => {
    // A page shows the smallest case that fails, so here the large one is alone.
    const cwd = await gradeClass({
      ...shout({}, []),
      "hw/cases/large/stdin": largeInput,
      "hw/cases/large/expected/stdout": "SOMETHING ELSE\n",
      "in/Zoë O’Brien/main.sh": "cat",
    });
    const { page, visit, texts, downloads: own } = await browse(context, name, cwd);
    cpSync(join(cwd, "in/Zoë O’Brien"), own, { recursive: true });
    await visit("feedback/Zoë O’Brien.html");
    const [file] = await texts("a[download]");
    await page.click("a[download]");
    const saved = () => existsSync(join(own, file)) && readFileSync(join(own, file));
    await expect.poll(saved, { timeout: 10_000 }).toEqual(largeInput);
    const [line] = await texts(".try-it:has([download]) pre");
    const options = { cwd: own, encoding: "buffer", stripFinalNewline: false, timeout: 10_000 };
    expect(Buffer.from((await execa("sh", ["-c", line], options)).stdout)).toEqual(largeInput);
    expect((await texts(".inputs pre"))[0]).toMatch(/^\nrow of words/);
  });

  test("a drawing that does not fit beside the input moves below it, whole", async (context) => {
    const cwd = await gradeClass({
      ...shout({ shrink: true, explain: `echo ${"wide".repeat(16)}` }, ["two"]),
      "in/ann/main.sh": "cat",
    });
    const { page, visit } = await browse(context, name, cwd);
    const layoutAt = async (width) => {
      await page.setViewport({ width, height: 700 });
      await visit("feedback/ann.html");
      return page.$eval(".beside > figure pre", (box) => ({
        isClipped: box.scrollWidth > box.clientWidth,
        isBeside: box.getBoundingClientRect().left > 300,
      }));
    };
    expect(await layoutAt(1200)).toEqual({ isClipped: false, isBeside: true });
    expect(await layoutAt(900)).toEqual({ isClipped: false, isBeside: false });
  });

  test.for([false, true])("pages fit a phone and pass axe (dark: %s)", async (isDark, context) => {
    const { page, visit } = await browse(context, name, await mixedClass(), { isDark });
    const surprises = [];
    page.on("pageerror", (error) => surprises.push(error.message));
    page.on(
      "request",
      (request) => /^(file|data):/.test(request.url()) || surprises.push(request.url()),
    );
    for (const file of pages) {
      await visit(file);
      await page.evaluate(unfoldAll);
      const found = await page.evaluate(() => ({
        // A box that takes the focus is meant to scroll, so that a log's lines stay whole.
        tooWide: [...document.querySelectorAll("html, pre:not([tabindex]), .diff, .diff td")]
          .filter((one) => one.scrollWidth > one.clientWidth)
          .map((one) => one.tagName),
        narrowLines: [...document.querySelectorAll(".extra, .missing")].filter(
          (cell) => cell.clientWidth < 250,
        ).length,
        injected: document.querySelectorAll("main img, main script").length,
        background: getComputedStyle(document.body).backgroundColor,
      }));
      expect(found, file).toEqual({
        ...{ tooWide: [], narrowLines: 0, injected: 0 },
        background: isDark ? "rgb(22, 22, 20)" : "rgb(246, 245, 241)",
      });
      await page.evaluate(axe.source);
      const violations = await page.evaluate(async () =>
        (await window.axe.run()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      );
      expect(violations, file).toEqual([]);
    }
    expect(await page.$eval("h1", (heading) => heading.textContent)).toBe(hostile);
    expect(surprises).toEqual([]);
  });

  test("print loses nothing", async (context) => {
    need(context, "pdftotext", "pdftoppm");
    const cwd = await mixedClass();
    const { page, visit } = await browse(context, name, cwd);
    const path = join(folder(), "page.pdf");
    async function printed(file) {
      await visit(file);
      await page.pdf({ path, width: "21cm", height: "29.7cm" });
      return (await execa("pdftotext", ["-layout", path, "-"])).stdout;
    }
    // Each of the three cases ends with this line, and two of them are folded.
    expect((await printed("feedback/Ann Lee.html")).match(/\b5060\b/g)).toHaveLength(3);
    expect((await printed("feedback/Łukasz.html")).replace(/\s/g, "")).toContain("RIGHTEDGE");
    expect(await printed("feedback/Zoë O’Brien.html")).toMatch(/1 *− +TWO +1 *\+ +two/);
    expect(await printed("index.html")).toMatch(/Failed by[\s\S]*Remarks/);

    // Below the stripe at the top of the page, only the chart's bars are gold.
    const picture = await execa("pdftoppm", ["-r", "40", "-l", "1", "-y", "30", path], {
      encoding: "buffer",
    });
    const pixels = Buffer.from(picture.stdout).toString("hex");
    expect(pixels.split("c2921c").length).toBeGreaterThan(200);
  });

  test.for([
    ["abcdefghijklmn", "correctness-"],
    ["abcdef", "test_that_the_tree_stays_balanced_after_delete_"],
  ])(
    "a table of the groups %s is printed with its scores whole",
    async ([ends, start], context) => {
      need(context, "pdftotext");
      const groups = [...ends].map((end) => ({
        name: start + end,
        points: 10.25,
        command: "sh main.sh",
      }));
      const cwd = await gradeClass({
        ...shout({ groups }),
        "in/s/main.sh": "true",
        "in/t/main.sh": "false",
      });
      const { page, visit } = await browse(context, name, cwd);
      await visit("index.html");
      const input = await page.pdf({ width: "21cm", height: "29.7cm" });
      const { stdout } = await execa("pdftotext", ["-", "-"], { input });
      expect([stdout.match(/10\.25/g)?.length, stdout]).toEqual([
        ends.length,
        expect.stringMatching(/Remarks.*failed/s),
      ]);
    },
  );

  test("every printed page of students has the table's headings", async (context) => {
    need(context, "pdftotext");
    const students = Array.from({ length: 70 }, (_, n) => [`in/pupil${n}/main.sh`, "tr a-z A-Z"]);
    const cwd = await gradeClass({ ...shout({}, ["one"]), ...Object.fromEntries(students) });
    const { page, visit } = await browse(context, name, cwd);
    await visit("index.html");
    const input = await page.pdf({ width: "21cm", height: "29.7cm" });
    const { stdout } = await execa("pdftotext", ["-layout", "-", "-"], { input });
    const sheets = stdout.split("\f").filter((sheet) => sheet.includes("pupil"));
    expect(sheets.length).toBeGreaterThan(1);
    for (const sheet of sheets) expect(sheet).toMatch(/Score +basic.*\n+ *pupil\d+ +10 +10/);
  });
});
