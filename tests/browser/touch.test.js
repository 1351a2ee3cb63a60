// Fingers, on a phone and on a tablet.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Site, assertNear } from "./site.js";

const PHONE = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
const TABLET = { viewport: { width: 1180, height: 820 }, hasTouch: true, isMobile: true };

// Where things are on the phone.
const BOARD_PANEL = [89, 32];
const RUN = [120, 705];
const LIBRARY_TAB = [254, 370];
const SEARCH = [160, 412];
const FIRST_RESULT = [120, 500];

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
