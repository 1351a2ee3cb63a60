// Running, drawing and pasting, and work that must not freeze the page.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Site, desktop } from "./site.js";

// Where things are in a page of 1280×800.
const RANDOMIZE = [104, 149];
const CLEAR = [228, 149];
const LIBRARY_TAB = [208, 89];
const SEARCH = [140, 121];
const FIRST_RESULT = [120, 215];
const RUN = [372, 738];
const STEP = [412, 738];
const MIDDLE = [340, 150, 600, 450];

const site = await Site.start();
after(() => site.stop());

/** The rule, place, generation and cells of a board, some generations on. */
function advanced(rle, generations) {
  return desktop(["run", "-", "-g", String(generations), "-o", "-"], rle);
}

test("a click after a rest counts", async (t) => {
  const petri = await site.open(await site.profile(t), "#pattern=glider");
  await petri.page.mouse.move(...STEP);
  for (const generation of [1n, 2n]) {
    await sleep(8000);
    await petri.page.mouse.click(...STEP, { delay: 100 });
    await petri.becomes({ generation });
  }
});

test("launch, pause, step, randomize, draw and pick from the library", async (t) => {
  const petri = await site.open(await site.profile(t));
  await petri.until("the first soup runs", async () => (await petri.status()).generation > 5n);
  await petri.until("the sprites show cells", async () => (await petri.livePixels(MIDDLE)) > 1000);
  await petri.screenshot("launch");

  await petri.click(RUN);
  await petri.becomes({ state: "Paused" });
  const paused = await petri.board();
  const { generation } = await petri.status();
  await petri.click(STEP);
  await petri.press("Space");
  await petri.becomes({ generation: generation + 2n });
  assert.equal(await petri.board(), advanced(paused, 2));

  await petri.click(RANDOMIZE);
  await petri.becomes({ generation: 0n });
  assert.match(await petri.board(), /x = 128, y = 96/);

  await petri.click(CLEAR);
  await petri.becomes({ population: 0n });
  await petri.drag([400, 300], [880, 300]);
  assert.match(await petri.board(), /x = (\d\d), y = 1, rule = B3\/S23\n\1o!/);
  await petri.screenshot("drawn");

  await petri.click(LIBRARY_TAB);
  await petri.click(SEARCH);
  await petri.page.keyboard.type("r-pento");
  await petri.rest();
  await petri.paste("mino");
  await petri.click(FIRST_RESULT);
  await petri.becomes({ population: 5n });
  await petri.screenshot("library");
  assert.equal(await petri.page.title(), "R-pentomino - Petri");
});

test("a forum post is pasted, turned and placed", async (t) => {
  const petri = await site.open(await site.profile(t), "#pattern=block");
  await petri.paste("Try this:\nCode: Select all\nx = 7, y = 1, rule = B3/S23\n7o!\nEnjoy!");
  await petri.press(">");
  await petri.click([800, 380]);
  await petri.press("Escape");
  await petri.becomes({ population: 11n });
  assert.match(await petri.board(), /y = 7,/);

  await petri.paste("hello world");
  await petri.says("Cannot paste");
});

test("the Gosper gun reaches generation 2^100 with the desktop's population", async (t) => {
  const report = desktop(["run", "--pattern", "gosper-gun", "-g", "2^100", "--json"]);
  const population = BigInt(/"population":(\d+)/.exec(report)[1]);
  const petri = await site.open(await site.profile(t), "#pattern=gosper-gun");
  await petri.press("Control+g");
  await petri.answer("2^100");
  await petri.becomes({ state: "Paused", generation: 1n << 100n, population });
  await petri.screenshot("gun");
});

test("every kind of rule gives the desktop's cells", async (t) => {
  const petri = await site.open(await site.profile(t), "#pattern=block");
  const rules = ["B3/S23", "B3/S2-i34q:T300,300", "B2/S/C3:T200,200", "B2/S34H", "LifeHistory", "WireWorld", "R5,C0,M1,S34..58,B34..45,NM"];
  for (const rule of rules) {
    const soup = desktop(["convert", "--random", "200x200", "--density", "0.5", "--seed", "1", "--rule", rule, "-"]);
    await petri.press("Alt+n");
    await petri.paste(soup);
    await petri.until("the soup is there", async () => (await petri.status()).population > 0n);
    await petri.press("Control+g");
    await petri.answer("300");
    await petri.becomes({ state: "Paused", generation: 300n });
    assert.equal(await petri.board(), advanced(soup, 300), rule);
  }
});

test("Esc cancels a long jump, and Pause stops a large soup", async (t) => {
  const petri = await site.open(await site.profile(t), "#pattern=block");
  const soup = desktop(["convert", "--random", "1024x1024", "--seed", "1", "--rule", "B34/S34:T2048,2048", "-"]);
  await petri.press("Alt+n");
  await petri.paste(soup);
  await petri.until("the soup is there", async () => (await petri.status()).population > 0n);
  await petri.press("Control+g");
  await petri.answer("1e12");
  await petri.becomes({ state: "On its way" });
  await petri.rest(30);
  await petri.screenshot("jump");
  await petri.press("Escape");
  await petri.becomes({ state: "Paused" });
  const { generation } = await petri.status();
  assert.ok(generation < 10n ** 12n);

  await petri.press("Enter");
  await petri.until("it runs", async () => (await petri.status()).generation > generation + 5n);
  await petri.until("the texture shows cells", async () => (await petri.livePixels(MIDDLE)) > 0);
  await petri.press("Enter");
  await petri.becomes({ state: "Paused" });
});
