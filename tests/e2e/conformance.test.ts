// Every Scala conformance case in the site's own worker, against the output and the jobs that Spark recorded.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { after, test } from "node:test";

import { openSite } from "./site";

const ROOT = "tests/conformance";

interface Message {
  Reports?: {
    reports: { Event?: { Output?: { stream: string; text: string }; JobStarted?: object } }[];
    outcome?: unknown;
  };
  Failed?: string;
}

interface Input {
  name: string;
  text: string;
  files: { path: string; bytes: number[] }[];
}

/** Runs in the page. Each case gets a new worker, so that a crash in one cannot spoil the next. */
function runInWorker({ name, text, files }: Input): Promise<{ stdout: string; jobs: number; outcome: unknown }> {
  const worker = new Worker("worker-loader.js");
  const result = { stdout: "", jobs: 0 };
  return new Promise((resolve) => {
    const end = (outcome: unknown): void => {
      worker.terminate();
      resolve({ ...result, outcome });
    };
    worker.onerror = (error) => {
      end(error.message);
    };
    worker.onmessage = ({ data: { Reports, Failed } }: MessageEvent<Message>) => {
      if (!Reports && !Failed) {
        const put = files.map(({ path, bytes }) => ({ path, bytes: new Uint8Array(bytes) }));
        const request = {
          language: "Scala",
          sources: [{ name, text }],
          arguments: [],
          conf: [],
          seed: 1,
          clock: Date.now(),
          mode: "Run",
        };
        worker.postMessage({ Files: { remove: [], put } });
        worker.postMessage({ Run: { id: 1, request } });
      }
      for (const { Event } of Reports?.reports ?? []) {
        if (Event?.Output?.stream === "Out") result.stdout += Event.Output.text;
        if (Event?.JobStarted) result.jobs++;
      }
      if (Failed ?? Reports?.outcome) end(Failed ?? Reports?.outcome);
    };
  });
}

const files = readdirSync(`${ROOT}/data`, { recursive: true, encoding: "utf8" })
  .map((name) => `data/${name}`)
  .filter((path) => statSync(`${ROOT}/${path}`).isFile())
  .map((path) => ({ path, bytes: [...readFileSync(`${ROOT}/${path}`)] }));

const site = await openSite();
after(site.close);
const page = await site.browser.newPage();
await page.goto(`${site.url}worker-loader.js`);

const lines = (text: string): string[] =>
  text
    .replace(/\r\n?/g, "\n")
    .replace(/(?<=[^\n])$/, "\n")
    .split("\n");

for (const name of readdirSync(`${ROOT}/cases/scala`).filter((name) => name.endsWith(".scala"))) {
  test(name, { timeout: 120_000 }, async () => {
    const read = (name: string): string => readFileSync(`${ROOT}/cases/scala/${name}`, "utf8");
    const transcript = read(name.replace(/scala$/, "expected"));
    const jobsAt = transcript.lastIndexOf("--- jobs\n");
    const { stdout, jobs, outcome } = await page.evaluate(runInWorker, { name, text: read(name), files });
    assert(
      ["Finished", '{"Exited":0}'].includes(typeof outcome === "string" ? outcome : JSON.stringify(outcome)),
      JSON.stringify(outcome),
    );
    assert.deepEqual(lines(stdout), lines(transcript.slice("--- stdout\n".length, jobsAt)));
    assert.equal(jobs, transcript.slice(jobsAt).match(/^job \d+/gm)?.length ?? 0);
  });
}
