// Times each keystroke until the frame that shows its graph, and prints the size of the site.

import { readFileSync, readdirSync, statSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { gzipSync } from "node:zlib";

import { openSite } from "./site";
import { User, link } from "./user";

const KEYSTROKES = 60;
const TARGET_MS = 100;

/** Runs in the page. Resolves after the first frame that is painted once the page has `nodes` RDDs. */
function timeNextKey(nodes: number): { elapsed: Promise<number> } {
  const elapsed = new Promise<number>((resolve) => {
    const pressed = ({ timeStamp }: KeyboardEvent): void => {
      const check = (): void => {
        if (document.querySelectorAll("[data-rdd]").length === nodes) {
          setTimeout(() => {
            resolve(performance.now() - timeStamp);
          });
        } else requestAnimationFrame(check);
      };
      requestAnimationFrame(check);
    };
    addEventListener("keydown", pressed, { once: true, capture: true });
  });
  return { elapsed };
}

/** Enter moves a call out of a comment, which adds an RDD to the graph, and Backspace moves it back. */
async function measure(user: User, program: string): Promise<{ nodes: number; times: number[] }> {
  await user.visit(link(program));
  const nodes = (await user.rdds()).length;
  await user.paste(`${program}\nval added = sc.emptyRDD[Int]//.glom()`);
  for (let left = 0; left < ".glom()".length; left++) await user.page.keyboard.press("ArrowLeft");
  const times = [];
  for (let stroke = 0; stroke < KEYSTROKES; stroke++) {
    const adds = stroke % 2 === 0;
    const timer = await user.page.evaluateHandle(timeNextKey, nodes + (adds ? 2 : 1));
    await user.page.keyboard.press(adds ? "Enter" : "Backspace");
    times.push(await timer.evaluate(({ elapsed }) => elapsed));
    await user.idle();
  }
  return { nodes, times: times.sort((a, b) => a - b) };
}

const site = await openSite();
console.log(`Chromium ${site.browser.version()}, ${cpus().length} cores of ${cpus()[0]?.model ?? "an unknown model"}`);
console.log(`Keystroke to updated graph, in ms, over ${KEYSTROKES} keystrokes (target: ${TARGET_MS})`);
const rows: Record<string, Record<string, number>> = {};
for (const example of ["checkpoint", "join", "page_rank"]) {
  await site.inProfile(async (page) => {
    const { nodes, times } = await measure(
      new User(page, site.url),
      readFileSync(`www/examples/${example}.scala`, "utf8"),
    );
    const at = (share: number): number => Math.round(times[Math.ceil(share * times.length) - 1] ?? NaN);
    rows[example] = {
      RDDs: nodes,
      fastest: at(1 / KEYSTROKES),
      median: at(0.5),
      "95th percentile": at(0.95),
      slowest: at(1),
    };
  });
}
console.table(rows);
console.log(`Load average: ${loadavg()[0]?.toFixed(1) ?? "unknown"}`);
await site.close();

const files = readdirSync("dist", { recursive: true, encoding: "utf8" }).filter((name) =>
  statSync(`dist/${name}`).isFile(),
);
const sizes = files.map((name) => [name, Math.round(gzipSync(readFileSync(`dist/${name}`)).length / 1000)] as const);
console.log("The site, in kB after gzip");
console.table(Object.fromEntries([...sizes, ["all", sizes.reduce((sum, [, size]) => sum + size, 0)]]));
