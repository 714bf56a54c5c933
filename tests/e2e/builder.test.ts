// Building a program without typing it.

import assert from "node:assert/strict";
import type { Locator } from "playwright-core";

import { IN_CHROMIUM } from "./site";
import { type User, link, scenarios } from "./user";

const scenario = await scenarios();

const WORD_COUNTS = {
  scala: `sc.setCheckpointDir("checkpoints")
val lines = sc.textFile("lines.txt")
val words = lines.flatMap(_.split(" "))
val pairs = words.map(word => (word, 1))
val counts = pairs.reduceByKey(_ + _)
counts.checkpoint()
counts.collect().foreach(println)
`,
  python: `sc.setCheckpointDir("checkpoints")
lines = sc.textFile("lines.txt")
words = lines.flatMap(lambda line: line.split())
pairs = words.map(lambda word: (word, 1))
counts = pairs.reduceByKey(lambda a, b: a + b)
counts.checkpoint()
for pair in counts.collect():
    print(pair)
`,
};

function choice(user: User, text: string | RegExp): Locator {
  return user.page.getByRole("dialog").getByRole("option").filter({ hasText: text });
}

async function choose(user: User, text: string | RegExp): Promise<void> {
  await choice(user, text).click();
  await user.idle();
}

async function type(user: User, ...keys: string[]): Promise<void> {
  for (const key of keys) {
    await user.page.keyboard.press(key);
    await user.idle();
  }
}

for (const [language, expected] of Object.entries(WORD_COUNTS)) {
  scenario(`the mouse alone builds a checkpointed word count in ${language}`, async (user) => {
    await user.visit(link("", language));
    await user.press("Program from a link");
    await user.press("New program");
    await user.press("Read a text file");
    await choose(user, '"lines.txt"');
    await user.press("Add a step after lines");
    await choose(user, "Splits each line into words");
    await user.press("Add a step after words");
    await choose(user, "Pairs each record with 1");

    await user.press("Add a step after pairs");
    const before = await user.program();
    await choice(user, "reduceByKey").hover();
    await user.idle();
    assert.equal(await user.page.locator("[data-stage]").count(), 2, "the preview has the stage cut");
    assert.notEqual(await user.page.locator("[data-new]").count(), 0);
    assert.equal(await user.program(), before);
    await choose(user, "reduceByKey");

    await user.press("Add a step after counts");
    await user.press("Action");
    await choose(user, "Brings all records to the driver");
    await user.press("Cache, checkpoint or remove counts");
    await user.page.getByRole("switch", { name: /^checkpoint/ }).click();
    await user.idle();
    assert.equal(await user.program(), expected);

    await user.press("Run");
    assert.match(await user.text("output"), /\('?records'?, ?2\)/);
    assert.notDeepEqual(await user.rdds("[data-cut]"), []);
    await user.tab(/^Checkpoints/);
    await user.expectCheckpoints(1);
  });
}

scenario("the keyboard walks the graph and adds a join, which is one step to undo", async (user) => {
  const program = `val prices = sc.parallelize(Seq("kite" -> 12))
val numbers = sc.parallelize(1 to 3)
val stock = prices.mapValues(_ => "few")
`;
  await user.visit(link(program));
  const outline = user.page.getByRole("region", { name: "Outline of the graph" });
  assert.match((await outline.textContent()) ?? "", /stock = mapValues, MapPartitionsRDD\[2\]; reads prices = /);

  await user.page.locator('[data-rdd="2"]').focus();
  await type(user, "ArrowUp", "+", "j", "o", "i", "Enter");
  assert.deepEqual(await user.page.getByRole("dialog").getByRole("option").locator("strong").allTextContents(), [
    "stock",
    "prices",
  ]);
  await type(user, "ArrowDown", "Enter");
  assert.equal(await user.program(), `${program}val joined = prices.join(stock)\n`);
  assert.match((await user.page.locator("[data-rdd]:focus").textContent()) ?? "", /joined/);

  await user.page.getByRole("textbox", { name: "Program text" }).focus();
  await type(user, "ControlOrMeta+z");
  assert.equal(await user.program(), program);
});

scenario("a removal that would break the program is refused with the reason", async (user) => {
  const program = "sc.parallelize(1 to 4).map(n => (n, 1)).filter(_._1 > 1).keys.count()";
  await user.visit(link(program));
  const remove = async (rdd: number): Promise<void> => {
    await user.page.locator(`[data-rdd="${rdd}"]`).click({ button: "right" });
    await user.press(/^Remove this step/);
  };
  await remove(1);
  await user.sees("Not done, because the program would then fail");
  assert.equal(await user.program(), program);
  await type(user, "Escape");
  await remove(2);
  assert.equal(await user.program(), "sc.parallelize(1 to 4).map(n => (n, 1)).keys.count()");
});

if (IN_CHROMIUM)
  scenario("two fingers zoom the graph", async (user) => {
    await user.visit();
    const card = user.page.locator("[data-rdd]").first();
    const before = await card.boundingBox();
    assert(before);
    const screen = await user.page.context().newCDPSession(user.page);
    const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...offsets: number[]): Promise<unknown> => {
      const touchPoints = offsets.map((offset, id) => ({ id, x: before.x + offset, y: before.y + 10 }));
      return screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
    await touch("touchStart", 20, 80);
    await touch("touchMove", 20, 140);
    await touch("touchEnd");
    assert.equal(Math.round(((await card.boundingBox())?.width ?? 0) / before.width), 2);
  });
