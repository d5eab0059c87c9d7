// The manual holds together: no link is broken, and no page is out of reach.
import { existsSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { read, root } from "./support.ts";

const pagesIn = (dir) =>
  readdirSync(join(root, dir), { recursive: true })
    .filter((name) => name.endsWith(".md"))
    .map((name) => join(dir, name));
const manual = [...pagesIn("docs"), ...pagesIn("fixtures"), "CONTRIBUTING.md"];

const proseOf = (page) => read(root, page).replace(/```.*?```/gs, "");
const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].map(([, path, anchor]) => ({
    file: path ? join(dirname(page), path) : page,
    anchor,
  }));
const anchorsOf = (page) =>
  proseOf(page)
    .match(/(?<=^#+ ).*/gm)
    .map((title) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );

test.each(["README.md", ...manual, ...pagesIn("examples")])(
  "every link of %s leads somewhere",
  (page) => {
    const isBroken = ({ file, anchor }) =>
      !existsSync(join(root, file)) || (anchor !== "" && !anchorsOf(file).includes(anchor));
    expect(linksOf(page).filter(isBroken)).toEqual([]);
  },
);

test("the README leads to every page", () => {
  const linked = linksOf("README.md").map(({ file }) => file);
  expect(manual.filter((page) => !linked.includes(page))).toEqual([]);
});
