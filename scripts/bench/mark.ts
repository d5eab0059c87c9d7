// How soon the marking page shows the next student, in a large class and in a small one.
import { launch, type Page } from "puppeteer-core";
import { fs, path, which, YAML } from "zx";
import { programPath, scratch } from "../lib/repo.ts";
import { median, report, run } from "./measure.ts";

const dir = scratch();
const write = (name: string, text: string) => fs.outputFileSync(path.join(dir, name), text);
const groups = [
  { name: "output", points: 10, cases: "cases" },
  { name: "design", points: 5, manual: true },
];
const config = { version: 1, submission: { run: "sh main.sh" }, groups };
write("hw/assignment.yaml", YAML.stringify(config));
write("hw/cases/one/expected/stdout", "0\n");

const browser = await launch({
  executablePath: await which("chromium"),
  args: process.getuid?.() === 0 ? ["--no-sandbox"] : [],
});

async function openClass(size: number) {
  // Each program has 200 lines, and two in three are wrong.
  for (let n = 0; n < size; n++)
    write(`in${size}/s${n}/main.sh`, `${`student=${n}\n`.repeat(199)}echo ${n % 3}\n`);
  const grade = (...args: string[]) =>
    run({ cwd: dir, nothrow: true })`exec node ${programPath("grade")} ${args}`;
  await grade("class", "hw", `in${size}`, "--out", `out${size}`, "--no-cache");
  const server = grade("mark", `out${size}`, "--port", "0");
  const page = await browser.newPage({ type: "window" });
  await page.setViewport({ width: 1300, height: 800 });
  for await (const line of server) {
    const address = /http:\S+/.exec(line)?.[0];
    if (address === undefined) continue;
    await page.goto(address);
    break;
  }
  await page.waitForSelector("[name=marker]:focus");
  await page.keyboard.type("Marker\n");
  await page.waitForSelector(".line");
  return { page, server, times: [] as number[] };
}

/** Presses the keys, and gives the milliseconds until another student's code has been laid out. */
const timeOf = (page: Page, keys: string) =>
  page.evaluate(`(async () => {
    const code = () => document.querySelector(".line")?.textContent;
    const [before, start] = [code(), performance.now()];
    for (const key of "${keys}") document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    while (!code() || code() === before) await new Promise((again) => setTimeout(again));
    document.body.getBoundingClientRect();
    return performance.now() - start;
  })()`) as Promise<number>;

const [large, small] = [await openClass(1000), await openClass(20)];
// Each step gives full marks and goes on, so its save is timed too.
for (let round = 0; round < 19; round++) {
  for (const { page, times } of [large, small]) {
    times.push(await timeOf(page, "fn"));
    await page.waitForNetworkIdle({ idleTime: 100 });
  }
}
await browser.close();
for (const { server } of [large, small]) server.child?.kill();
report(
  "the next of 1,000 students / of 20",
  [median(large.times), median(small.times)],
  { limit: 1.5, goal: 1.5 },
  "ms",
);
