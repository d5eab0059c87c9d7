// Who gets into the marking page's server, and what it shows of a student's files.
import { get } from "node:http";
import { expect, test } from "vitest";
import { digestOfMarks } from "../src/results/index.ts";
import { read } from "./helpers.ts";
import { gradedClass, marker, published } from "./marked-class.ts";
import { right } from "./shout-in-process.ts";

const statusOf = (port, path, headers) =>
  new Promise((resolve, reject) =>
    get({ host: "127.0.0.1", port, path, headers }, (response) =>
      resolve(response.resume().statusCode),
    ).on("error", reject),
  );

test("a request needs the secret, a loopback name and no other site behind it", async () => {
  const { address, port } = await marker(await gradedClass());
  const secret = new URL(address).pathname;
  const cases = [
    [`${secret}class`, {}, 200],
    [`${secret}class`, { host: "localhost:9000", origin: "http://localhost:9000" }, 200],
    [secret.slice(0, -1), {}, 307],
    ["/", {}, 403],
    ["/class", {}, 403],
    [`/${"0".repeat(32)}/class`, {}, 403],
    [`${secret}class`, { host: `example.org:${port}` }, 403],
    [`${secret}class`, { host: "localhost.example.org" }, 403],
    [`${secret}class`, { origin: "http://example.org" }, 403],
    [`${secret}class`, { origin: "http://127.0.0.1:1" }, 403],
    [`${secret}class`, { origin: "null" }, 403],
    [secret, { "sec-fetch-site": "cross-site" }, 403],
    [secret, { "sec-fetch-site": "same-site" }, 403],
    [`${secret}../seed.txt`, {}, 404],
    [`${secret}marks.csv`, {}, 404],
  ];
  const found = await Promise.all(
    cases.map(async ([path, headers]) => [path, headers, await statusOf(port, path, headers)]),
  );
  expect(found).toEqual(cases);
});

test("a bad request is refused, and only a student's own stored files are served", async () => {
  const page = await marker(await gradedClass());
  for (const path of ["../../seed.txt", "../bo/main.js"])
    await expect(page.about("ann", "file", `&path=${path}`)).rejects.toThrow("no such file");
  await expect(page.edit({ kind: "other" })).rejects.toThrow(/^400/);
  await expect(page.ask("marks?student=nobody")).rejects.toThrow(/^400/);
  expect((await fetch(`${page.address}edit`, { method: "POST", body: "{" })).status).toBe(400);
});

test("files are coloured, the starter's lines are dimmed, and odd files get a notice", async () => {
  const cells = [
    { cell_type: "markdown", source: ["# Title"] },
    { cell_type: "code", source: ["x = 1\n", "print(x)"], outputs: ["y".repeat(600_000)] },
  ];
  const cwd = await gradedClass(
    {
      "hw/starter/main.js": "// given\nreturn ''\n",
      "hw/starter/util.js": "// as given\n",
      "in/ann/main.js": `// given\r\n${right}\r\n`,
      "in/ann/util.js": "// as given\n",
      "in/ann/big.js": "let x;\n".repeat(6000),
      "in/ann/blob.js": Buffer.from([1, 0, 2]),
      "in/ann/work.ipynb": JSON.stringify({ cells }),
    },
    { starter: "starter" },
  );
  const { files } = await (await marker(cwd)).about("ann", "work");
  const byPath = Object.fromEntries(files.map((file) => [file.path, file]));
  expect(byPath).toMatchObject({
    "big.js": { notice: "too large to show, 42,000 bytes" },
    "blob.js": { notice: "not text, 3 bytes" },
    "util.js": { isFolded: true, notice: "as in the starter" },
    "work.ipynb": {
      sections: [
        { cell: 1, isProse: true },
        { cell: 2, lines: [{}, {}] },
      ],
    },
  });
  const [given, own] = byPath["main.js"].sections[0].lines;
  expect([given, own.isStarter, own.tokens[0]]).toEqual([
    { tokens: [["// given", "comment"]], isStarter: true },
    undefined,
    ["return", "keyword"],
  ]);
});

test("a mark that moves to another student is not yet published", () => {
  const digestFor = (submission) =>
    digestOfMarks({
      rows: { bytes: Buffer.alloc(0) },
      marking: { students: [{ submission, full: [], items: [{ id: "a" }], comments: [] }] },
    });
  expect(digestFor("ann")).not.toBe(digestFor("bo"));
});

test("a mark that is still missing is skipped in JUnit XML, and is no failure", async () => {
  const cwd = await gradedClass();
  await published(cwd, "--junit", "junit.xml");
  expect(read(cwd, "junit.xml").match(/(?<=<)\w+(?= [^>]*type="unmarked")/g)).toEqual(
    Array(3).fill("skipped"),
  );
});
