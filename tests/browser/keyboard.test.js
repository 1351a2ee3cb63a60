// A Mac's keys and an iPhone's keyboard, as far as Chromium can imitate them.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Site } from "./site.js";

const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };

// Where things are on the phone.
const BOARD_PANEL = [89, 32];
const SEED = [160, 560];
const WIDTH = [130, 475];
const LIBRARY_TAB = [254, 370];
const SEARCH = [160, 412];

const site = await Site.start();
after(() => site.stop());

test("on a Mac, a shortcut works again though its key's release is never reported", async (t) => {
  const profile = await site.profile(t, { viewport: { width: 900, height: 600 } });
  await profile.addInitScript(() => {
    Object.defineProperty(navigator, "platform", { value: "MacIntel" });
    const hideRelease = (event) => {
      if (event.metaKey && event.key !== "Shift") event.stopImmediatePropagation();
    };
    addEventListener("keyup", hideRelease, { capture: true });
  });
  const petri = await site.open(profile, "#pattern=glider");
  for (let round = 0; round < 2; round += 1) {
    assert.match(await petri.copied("Meta+k"), /#v=1&/);
    await petri.press("Meta+Shift+s");
    const saved = await petri.downloaded(() => petri.press("Enter"));
    assert.match(saved.name, /\.rle$/);
  }
});

test("a paste does not overtake a key that came in the same slow frame", async (t) => {
  const petri = await site.open(await site.profile(t), "#pattern=block");
  await petri.page.evaluate(() => {
    const board = document.getElementById("board");
    const key = (type, key, code) => board.dispatchEvent(new KeyboardEvent(type, { key, code, altKey: true, bubbles: true }));
    key("keydown", "Alt", "AltLeft");
    key("keydown", "n", "KeyN");
    key("keyup", "n", "KeyN");
    key("keyup", "Alt", "AltLeft");
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "7o!");
    board.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await petri.becomes({ population: 7n });
});

/** Petri on a phone, with its board panel open. As on an iPhone, `focus()` shows the keyboard only inside a touch. */
async function openOnPhone(t) {
  const profile = await site.profile(t, PHONE);
  await profile.addInitScript(() => {
    const { focus } = HTMLElement.prototype;
    window.timesShown = 0;
    HTMLInputElement.prototype.focus = function (options) {
      if (this.id === "keyboard" && window.event?.type === "touchend") window.timesShown += 1;
      focus.call(this, options);
    };
  });
  const petri = await site.open(profile, "#pattern=block");
  await petri.tap(BOARD_PANEL);
  await petri.rest(20);
  await petri.screenshot("keyboard-sheet");
  return petri;
}

const timesShown = (petri) => petri.page.evaluate(() => window.timesShown);
const focused = (petri) => petri.page.evaluate(() => document.activeElement.id);

test("a tap on a text field or a number shows the keyboard inside the touch", async (t) => {
  const petri = await openOnPhone(t);
  for (const [earlierTaps, field] of [SEED, WIDTH].entries()) {
    await petri.tap(field);
    assert.equal(await timesShown(petri), earlierTaps + 1);
    assert.equal(await focused(petri), "keyboard");
    await petri.press("Escape");
    await petri.until("the keyboard is gone", async () => (await focused(petri)) === "board");
  }
});

test("no other tap shows the keyboard, nor does a swipe that ends on a field", async (t) => {
  const petri = await openOnPhone(t);
  await petri.tap(LIBRARY_TAB);
  await petri.touch([[SEARCH[0] + 60, SEARCH[1] + 200], SEARCH]);
  await petri.tap(BOARD_PANEL);
  await petri.rest(20);
  await petri.tap(SEARCH);
  await petri.becomes({ population: 5n });
  assert.equal(await timesShown(petri), 0);
});
