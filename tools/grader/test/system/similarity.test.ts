import { expect, test } from "vitest";
import { renderSimilarity } from "../../src/report/html/similarity.tsx";
import { folder } from "../helpers.ts";
import { compare, work } from "../similar-programs.ts";
import { browse } from "./browser.ts";

test("the page shows both sides with their lines, and students' text stays text", async (context) => {
  const markup = "</pre><img src=x><script>document.title = 1</script>";
  const code = work("copy").replace("\n", ` # ${markup}\n`);
  const result = compare({ ann: { "a.py": code }, bob: { "<img>.py": work("own", 3) + code } });

  const { page, texts } = await browse(context, "chrome", folder());
  const results = ["ann", "bob"].map((name) => ({
    submission: name,
    people: [{ name: `<img>${name}` }],
  }));
  await page.setContent(renderSimilarity(result, markup, results));
  expect(await texts(".part figcaption")).toEqual([
    "<img>ann: a.py, lines 1–13",
    "<img>bob: <img>.py, lines 5–17",
  ]);
  expect((await texts('mark[data-line="5"]')).at(-1)).toContain(markup);
  expect(await page.$$("img, script")).toHaveLength(0);
});
