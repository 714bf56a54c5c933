import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { IN_CHROMIUM } from "./site";
import { type User, scenarios } from "./user";

const scenario = await scenarios();

/** Each object store's values by key. A file's bytes are in base64. */
type Dump = Record<string, Record<string, unknown>>;

const FORMAT_1 = JSON.parse(readFileSync("tests/fixtures/store_format_1.json", "utf8")) as Dump;

/** Makes the database by hand, before the page has ever been opened. */
async function plant(user: User, dump: Dump, version = 1): Promise<void> {
  await user.page.goto(`${user.url}worker-loader.js`);
  await user.page.evaluate(
    ([dump, version]) =>
      new Promise<void>((done) => {
        const request = indexedDB.open("rddscope", version);
        request.onupgradeneeded = () => {
          for (const [name, values] of Object.entries(dump)) {
            const store = request.result.createObjectStore(name);
            for (const [key, value] of Object.entries(values)) {
              const file = value as { bytes: string };
              store.put(
                name === "files"
                  ? { ...file, bytes: Uint8Array.from(atob(file.bytes), (c) => c.charCodeAt(0)) }
                  : value,
                key,
              );
            }
          }
        };
        request.onsuccess = () => {
          request.result.close();
          done();
        };
      }),
    [dump, version] as const,
  );
}

scenario("a database of format 1 opens, and its checkpoint can be read back", async (user) => {
  await plant(user, FORMAT_1);
  await user.visit();
  assert.match(await user.program(), /case class Sale/);
  await user.tab("Files");
  await user.sees("sales.csv");
  await user.tab("Checkpoints");
  await user.page.locator("[data-checkpoint]").click();
  assert.match(await user.text("lineage-before"), /ShuffledRDD.*HadoopRDD/);
  await user.press("Read back");
  assert.match(await user.text("output"), /\(kite,Sale\(kite,5\)\)/);
});

scenario("a damaged part is named, and cannot be read back", async (user) => {
  const files = Object.entries(FORMAT_1["files"] ?? {}).map(([path, file]) =>
    path.endsWith("part-00001") ? [path, { ...(file as object), bytes: btoa("torn") }] : [path, file],
  );
  await plant(user, { ...FORMAT_1, files: Object.fromEntries(files) as Dump[string] });
  await user.visit();
  await user.tab("Checkpoints");
  await user.page.locator("[data-checkpoint] .item").click();
  assert.match(await user.text("stored-checkpoint"), /damaged: part-00001 does not match its checksum/);
  assert.equal(await user.button("Read back").count(), 0);
  await user.press("Delete");
  await user.expectCheckpoints(0);
});

scenario("a database from a newer page is left alone", async (user) => {
  await plant(user, FORMAT_1, 99);
  await user.visit();
  await user.sees("from a newer version of rddscope");
  assert.match(await user.text("output"), /\(a,7\)/);
});

scenario("without IndexedDB programs run, and nothing is called saved", async (user) => {
  await user.page.addInitScript(() => Object.defineProperty(window, "indexedDB", { value: undefined }));
  await user.visit();
  await user.sees(/IndexedDB\) is unavailable/);
  await user.press("Run");
  assert.match(await user.text("output"), /\(a,7\)/);
  await user.sees("The checkpoint of counts was not saved");
  await user.expectCheckpoints(0);
});

if (IN_CHROMIUM)
  scenario("a checkpoint that does not fit is reported, and no part of it is listed", async (user) => {
    await user.page.goto(`${user.url}worker-loader.js`);
    const devtools = await user.page.context().newCDPSession(user.page);
    await devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(user.url).origin, quotaSize: 200_000 });
    await user.visit();
    await user.paste(`sc.setCheckpointDir("c")
val big = sc.parallelize(1 to 100000).map(_ => math.random())
big.checkpoint()
big.count()`);
    await user.press("Run");
    await user.sees("The checkpoint of big was not saved. The browser's storage is full.");
    await user.expectCheckpoints(0);
    await user.reload();
    await user.expectCheckpoints(0);
  });
