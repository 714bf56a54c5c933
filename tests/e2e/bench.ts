// Times each keystroke until the frame that shows its graph, and a Python word count beside Spark's, and prints the size of the site.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { gzipSync } from "node:zlib";

import { openSite } from "./site";
import { User, link } from "./user";
import { runner } from "./worker";

const KEYSTROKES = 60;
const TARGETS = "100 for Scala, 200 for Python";
const WORKLOAD = "tests/workloads/word_count.py";
/** The first of them warms up, and is left out. */
const WORKLOAD_RUNS = 6;
const TARGET_RATIO = 1.5;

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
async function measure(user: User, example: string): Promise<{ nodes: number; times: number[] }> {
  const [program, python] = [readFileSync(`www/examples/${example}`, "utf8"), example.endsWith(".py")];
  await user.visit(link("", python ? "python" : "scala"));
  await user.paste(program);
  const nodes = (await user.rdds()).length;
  await user.paste(
    `${program}\n${python ? "added = (sc.emptyRDD()#.glom()\n)" : "val added = sc.emptyRDD[Int]//.glom()"}`,
  );
  for (let left = 0; left < (python ? ".glom()\n)" : ".glom()").length; left++)
    await user.page.keyboard.press("ArrowLeft");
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
console.log(`Keystroke to updated graph, in ms, over ${KEYSTROKES} keystrokes (target: ${TARGETS})`);
const rows: Record<string, Record<string, number>> = {};
for (const example of ["checkpoint.scala", "join.scala", "page_rank.scala", "python/checkpoint.py", "python/join.py"]) {
  await site.inProfile(async (page) => {
    const { nodes, times } = await measure(new User(page, site.url), example);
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

const warmMedian = (times: number[]): number =>
  Math.round(times.slice(1).sort((a, b) => a - b)[Math.floor((times.length - 1) / 2)] ?? NaN);
await site.inProfile(async (page) => {
  await new User(page, site.url).visit();
  const run = await runner(page, "Python");
  const results = [];
  const input = { name: "word_count.py", text: readFileSync(WORKLOAD, "utf8"), files: [] };
  while (results.length < WORKLOAD_RUNS) results.push(await run(input));
  for (const { outcome } of results) assert.equal(outcome, "Finished");
  const ours = warmMedian(results.map(({ milliseconds }) => milliseconds));
  console.log(`${WORKLOAD}, the median of ${WORKLOAD_RUNS - 1} warm runs: ${ours} ms`);

  const python = process.env["SPARK_PYTHON"];
  if (!python) {
    console.log("To compare with Spark, set SPARK_PYTHON to a Python that has PySpark.");
    return;
  }
  const command = ["tests/conformance/time_on_spark.py", WORKLOAD, String(WORKLOAD_RUNS)];
  const lines = execFileSync(python, command, { encoding: "utf8", stdio: "pipe" }).trim().split("\n");
  assert.equal(results[0]?.stdout.trim(), lines[0]);
  const spark = warmMedian(lines.filter((_, index) => index % 2 === 1).map(Number));
  console.log(`PySpark on local[2]: ${spark} ms. Ratio: ${(ours / spark).toFixed(2)} (target: ${TARGET_RATIO})`);
});
console.log(`Load average: ${loadavg()[0]?.toFixed(1) ?? "unknown"}`);
await site.close();

const files = readdirSync("dist", { recursive: true, encoding: "utf8" }).filter((name) =>
  statSync(`dist/${name}`).isFile(),
);
const sizes = files.map((name) => [name, Math.round(gzipSync(readFileSync(`dist/${name}`)).length / 1000)] as const);
console.log("The site, in kB after gzip");
console.table(Object.fromEntries([...sizes, ["all", sizes.reduce((sum, [, size]) => sum + size, 0)]]));
