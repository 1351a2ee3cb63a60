// Fingers, on a phone and on a tablet.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Site, assertNear } from "./site.js";

const PHONE = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
/** With fewer pixels to draw in software, for tests in which time matters. */
const QUICK_PHONE = { ...PHONE, deviceScaleFactor: 1 };
const TABLET = { viewport: { width: 1180, height: 820 }, hasTouch: true, isMobile: true };

// Where things are on the phone.
const BOARD_PANEL = [89, 32];
const RUN = [120, 705];
const LIBRARY_TAB = [254, 370];
const SEARCH = [160, 412];
const FIRST_RESULT = [120, 500];
const FIRST_RESULT_OVER_KEYBOARD = [120, 180];
const RANDOMIZE = [150, 433];
const DENSITY = [250, 517];

const TABLET_RULE = [200, 403];

/** A block, at 16 points to a cell on any screen. */
const BLOCK = "#pattern=block&view=0,0,0,0,4,100,100";

const site = await Site.start();
after(() => site.stop());

for (const [name, device] of Object.entries({ phone: PHONE, tablet: TABLET })) {
  test(`on a ${name}, one finger draws, and two zoom and pan without drawing`, async (t) => {
    const petri = await site.open(await site.profile(t, device), BLOCK);
    const x = device.viewport.width / 2;
    const y = 200;
    await petri.touch([[x - 72, y], [x + 72, y]]);
    await petri.becomes({ population: 14n });
    await petri.tap([x, y + 48]);
    await petri.becomes({ population: 15n });
    await petri.screenshot(`${name}-drawn`);
    const board = await petri.board();

    const before = await petri.view();
    await petri.touch([[x - 40, y], [x - 8, y + 64]], [[x + 40, y], [x + 72, y + 64]]);
    const panned = await petri.view();
    assertNear(panned.x, before.x - 2, 0.1);
    assertNear(panned.y, before.y - 4, 0.1);
    assertNear(panned.zoom, before.zoom, 0.02);

    await petri.touch([[x - 40, y], [x - 80, y]], [[x + 40, y], [x + 80, y]]);
    assertNear((await petri.view()).zoom, before.zoom + 1, 0.02);
    assert.equal(await petri.board(), board);
    assert.equal(await petri.page.evaluate(() => visualViewport.scale), 1, "the page itself was zoomed");
  });
}

test("on a phone, the on-screen keyboard searches the library, and a tap runs the pattern", async (t) => {
  const petri = await site.open(await site.profile(t, PHONE), BLOCK);
  const focused = () => petri.page.evaluate(() => document.activeElement.id);
  await petri.screenshot("phone");
  await petri.tap(BOARD_PANEL);
  await petri.screenshot("phone-sheet");
  await petri.tap(LIBRARY_TAB);
  await petri.tap(SEARCH);
  assert.equal(await focused(), "keyboard");
  // Such a keyboard changes the text, and sends no keys.
  await petri.page.keyboard.insertText("acorn");
  await petri.rest();
  await petri.screenshot("phone-library");
  await petri.tap(FIRST_RESULT);
  await petri.becomes({ population: 7n });
  assert.equal(await focused(), "board");

  await petri.tap(RUN);
  await petri.until("it runs", async () => (await petri.status()).generation > 5n);
  await petri.tap(RUN);
  await petri.becomes({ state: "Paused" });
});

test("on a phone, taps that come seconds apart each draw a cell", async (t) => {
  const petri = await site.open(await site.profile(t, QUICK_PHONE), BLOCK);
  for (let taps = 1; taps <= 3; taps += 1) {
    await sleep(2500);
    await petri.slowTap([100 + 32 * taps, 200]);
    await petri.becomes({ population: BigInt(4 + taps) });
  }
});

test("on a phone, a swipe over the density scrolls the sheet and leaves the density alone", async (t) => {
  const petri = await site.open(await site.profile(t, QUICK_PHONE), BLOCK);
  await petri.tap(BOARD_PANEL);
  const randomizeButton = [40, RANDOMIZE[1] - 5, 20, 10];
  await petri.touch([DENSITY, [DENSITY[0] + 4, DENSITY[1] - 70]]);
  await petri.screenshot("phone-swiped");
  assert.ok((await petri.livePixels(randomizeButton)) < 100, "the green button has not moved");
  await petri.touch([[50, 450], [50, 640]]);
  await petri.rest(30);
  await petri.tap(RANDOMIZE);
  await petri.until("there is a soup", async () => (await petri.status()).population > 4n);
  assert.match(await petri.board(), /35% alive/);
});

test("on a phone, a pattern that is picked over the keyboard is fitted to the room without it", async (t) => {
  const petri = await site.open(await site.profile(t, PHONE), BLOCK);
  for (const place of [BOARD_PANEL, LIBRARY_TAB, SEARCH]) await petri.tap(place);
  // This is what Android's keyboard does to a page.
  await petri.page.setViewportSize({ width: 390, height: 420 });
  await petri.page.keyboard.insertText("pulsar");
  await petri.rest(12);
  await petri.screenshot("phone-keyboard");
  await petri.tap(FIRST_RESULT_OVER_KEYBOARD);
  await petri.becomes({ population: 48n });
  await petri.page.setViewportSize(PHONE.viewport);
  await petri.rest(12);
  const picked = await petri.view();
  await petri.press("f");
  assertNear(picked.zoom, (await petri.view()).zoom, 0.01);
});

test("on a tablet, the panel stays over the keyboard, and a tap that puts that away draws nothing", async (t) => {
  const petri = await site.open(await site.profile(t, TABLET), BLOCK);
  await petri.tap(TABLET_RULE);
  await petri.page.setViewportSize({ width: 1180, height: 380 });
  await petri.rest(12);
  await petri.screenshot("tablet-keyboard");
  await petri.page.keyboard.insertText("8");
  await petri.rest();
  await petri.tap([700, 100]);
  await petri.becomes({ rule: "B3/S238", population: 4n });
  assert.equal(await petri.page.evaluate(() => document.activeElement.id), "board");
  await petri.reload();
  await petri.says("is back");
  assert.doesNotMatch(await petri.notices(), /Press/);
});

test("a keyboard that lies over the page, as an iPhone's does, covers none of the canvas", async (t) => {
  const petri = await site.open(await site.profile(t, PHONE), BLOCK);
  for (const place of [BOARD_PANEL, LIBRARY_TAB, SEARCH]) await petri.tap(place);
  for (const height of [420, PHONE.viewport.height]) {
    await petri.page.evaluate((value) => {
      Object.defineProperty(visualViewport, "height", { value, configurable: true });
      visualViewport.dispatchEvent(new Event("resize"));
    }, height);
    const canvasHeight = () => petri.page.evaluate(() => document.getElementById("board").clientHeight);
    await petri.until(`the canvas is ${height} high`, async () => (await canvasHeight()) === height);
  }
});
