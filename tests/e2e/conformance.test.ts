// Every conformance case in the site's own workers, against the output and the jobs that Spark recorded.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { after, test } from "node:test";

import { openSite } from "./site";
import { runner } from "./worker";

const ROOT = "tests/conformance";
const LANGUAGES = [
  ["Scala", ".scala"],
  ["Python", ".py"],
] as const;

const files = readdirSync(`${ROOT}/data`, { recursive: true, encoding: "utf8" })
  .map((name) => `data/${name}`)
  .filter((path) => statSync(`${ROOT}/${path}`).isFile())
  .map((path) => ({ path, bytes: [...readFileSync(`${ROOT}/${path}`)] }));

const site = await openSite();
after(site.close);
const page = await site.browser.newPage();
await page.goto(site.url);
const runners = { Scala: await runner(page, "Scala"), Python: await runner(page, "Python") };

const lines = (text: string): string[] =>
  text
    .replace(/\r\n?/g, "\n")
    .replace(/(?<=[^\n])$/, "\n")
    .split("\n");

for (const [language, extension] of LANGUAGES) {
  const folder = `${ROOT}/cases/${language.toLowerCase()}`;
  const read = (name: string): string => readFileSync(`${folder}/${name}`, "utf8");
  for (const name of readdirSync(folder).filter((name) => name.endsWith(extension))) {
    test(name, { timeout: 120_000 }, async () => {
      const transcript = read(`${name.slice(0, -extension.length)}.expected`);
      const jobsAt = transcript.lastIndexOf("--- jobs\n");
      const { stdout, jobs, outcome } = await runners[language]({ name, text: read(name), files });
      assert(['"Finished"', '{"Exited":0}'].includes(JSON.stringify(outcome)), JSON.stringify(outcome));
      assert.deepEqual(lines(stdout), lines(transcript.slice("--- stdout\n".length, jobsAt)));
      assert.equal(jobs, transcript.slice(jobsAt).match(/^job \d+/gm)?.length ?? 0);
    });
  }
}
