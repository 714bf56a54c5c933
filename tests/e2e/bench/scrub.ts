// Times each move of the scrubber through a trace of over 100,000 events, until the frame that shows that moment.

import assert from "node:assert/strict";

import type { Site } from "../site";
import { User, link } from "../user";
import { spread } from "./figures";

const SCRUBS = 60;
const TARGET_MS = 50;

/** Each task is two events. A job of one stage adds at least five. */
const PROGRAMS: Record<string, string> = {
  "50,000 tasks in 10 jobs": `val sums = sc.parallelize(1 to 50000, 5000).map(n => (n % 10, n)).filter(_._2 > 0).cache()
for (round <- 1 to 10) println(sums.mapValues(_ + round).count())`,
  "24,000 tasks in 12,000 jobs": `val sums = sc.parallelize(1 to 8, 2).keyBy(_ % 2).reduceByKey(_ + _)
for (round <- 1 to 12000) sums.count()`,
  "50,000 tasks over 200 RDDs": `val base = sc.parallelize(1 to 500, 500)
for (round <- 1 to 100) println(base.map(_ + round).filter(_ > 0).count())`,
};

/** Runs in the page. It jumps about, so that no moment is near the one before. */
async function scrub(count: number): Promise<{ times: number[]; sentences: number }> {
  const input = document.querySelector<HTMLInputElement>("[data-testid=timeline] input");
  const narration = document.querySelector("[data-testid=narration]");
  if (!input || !narration) throw new Error("The page has no timeline.");
  const frame = (): Promise<void> => new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
  const [times, sentences] = [[] as number[], new Set<string | null>()];
  for (let move = 1; move <= count; move++) {
    await frame();
    const [before, start] = [narration.textContent, performance.now()];
    input.valueAsNumber = Math.round((0.05 + 0.9 * ((move * 0.618034) % 1)) * Number(input.max));
    input.dispatchEvent(new Event("input", { bubbles: true }));
    do await frame();
    while (narration.textContent === before && performance.now() - start < 5000);
    times.push(performance.now() - start);
    sentences.add(narration.textContent);
  }
  return { times, sentences: sentences.size };
}

export async function benchScrub(site: Site): Promise<void> {
  const rows: Record<string, Record<string, number>> = {};
  for (const [name, program] of Object.entries(PROGRAMS)) {
    await site.inProfile(async (page) => {
      const user = new User(page, site.url);
      await user.visit(link(program));
      await user.press("Run");
      const events = Number(await page.getByTestId("timeline").getAttribute("data-events"));
      assert(events >= 100_000, `${name}: only ${events} events`);
      const { times, sentences } = await page.evaluate(scrub, SCRUBS);
      assert(sentences > SCRUBS / 2, `${name}: the replay did not move`);
      rows[name] = { events, first: Math.round(times[0] ?? NaN), ...spread(times) };
    });
  }
  console.log(`Scrub to drawn moment, in ms, over ${SCRUBS} jumps (target: ${TARGET_MS})`);
  console.table(rows);
}
