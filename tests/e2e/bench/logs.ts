// Opens a 200 MB event log, made by repeating a job of a log that Spark wrote, with more tasks to a stage.

import assert from "node:assert/strict";
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

import type { Site } from "../site";
import { User } from "../user";
import { peakOfTab, timeUntilDrawn } from "./figures";

const BYTES = Number(process.env["LOG_MEGABYTES"] ?? 200) * 1e6;
const TASKS = 200;
const TARGETS = "10 s and 500 MB";

/** Adds to the number after each of these keys, or to each in the list there. */
function shift(line: string, keys: string, by: number): string {
  const add = (numbers: string): string => numbers.replace(/\d+/g, (number) => String(Number(number) + by));
  const pattern = new RegExp(`("(?:${keys})":)(\\d+|\\[[\\d,]*\\])`, "g");
  return line.replace(pattern, (_, key: string, numbers: string) => key + add(numbers));
}

/** The log's text a job at a time. Each job has RDDs of its own. */
function* pieces(): Generator<string> {
  const lines = readFileSync("tests/fixtures/event-logs/words-4", "utf8").trim().split("\n");
  const at = (event: string): number => lines.findIndex((line) => line.includes(`"SparkListener${event}"`));
  const job = lines
    .slice(at("JobStart"), at("JobEnd") + 1)
    .map((line) => line.replace(/("Number of (?:Tasks|Partitions)":)2\b/g, `$1${TASKS}`));
  yield lines.slice(0, at("JobStart")).join("\n") + "\n";
  let [bytes, task, time] = [0, 0, 1_800_000_000_000];
  const timed = (line: string): string => line.replace(/("(?:Submission|Completion) Time":)\d+/g, `$1${time}`);
  for (let round = 0; bytes < BYTES; round++) {
    const text = job.flatMap((original) => {
      const line = shift(shift(original, "Job ID", round), "Stage IDs?|RDD ID|Parent IDs", round * 10);
      if (!line.includes('"SparkListenerTask')) return [timed(line)];
      if (!line.includes('"SparkListenerTaskEnd"') || !line.includes('"Index":0,')) return [];
      const start = line.replace("TaskEnd", "TaskStart").replace(/"Task Type".*?("Task Info")/, "$1");
      const brief = start.slice(0, start.indexOf('"Accumulables"')) + '"Accumulables":[]}}';
      return Array.from({ length: TASKS }, (_, partition) => {
        const [launch, number] = [time, task++];
        time += 20 + ((number * 7) % 30);
        return `${brief}\n${line}`
          .replace(/"Task ID":\d+/g, `"Task ID":${number}`)
          .replace(/("Index"|"Partition ID"):0/g, `$1:${partition}`)
          .replace(/"Launch Time":\d+/g, `"Launch Time":${launch}`)
          .replace(/"Finish Time":\d+/g, `"Finish Time":${time}`);
      });
    });
    const piece = text.join("\n") + "\n";
    bytes += piece.length;
    yield piece;
  }
  yield `{"Event":"SparkListenerApplicationEnd","Timestamp":${time}}\n`;
}

export async function benchLogs(site: Site): Promise<void> {
  const folder = mkdtempSync(path.join(tmpdir(), "rddscope-log-"));
  try {
    const log = path.join(folder, "log");
    for (const piece of pieces()) appendFileSync(log, piece);
    await site.inProfile(async (page) => {
      const user = new User(page, site.url);
      await user.visit();
      const before = await peakOfTab(site);
      const seconds = (await timeUntilDrawn(user, () => page.getByTestId("open-event-log").setInputFiles(log))) / 1000;
      const tasks = /Tasks([\d,]+)/.exec(await user.text("log-summary"))?.[1];
      assert(tasks && (await user.rdds()).length > 0);
      console.log(`An event log of ${BYTES / 1e6} MB, from its choice until it is drawn (target: ${TARGETS})`);
      console.table([{ tasks, seconds, "tab before, MB": before, "tab at its peak, MB": await peakOfTab(site) }]);
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}
