// Links and embedded boards.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { Petri, Site, assertNear, desktop } from "./site.js";

const site = await Site.start();
after(() => site.stop());

const linkTo = (text) => `#v=1&board=${gzipSync(text).toString("base64url")}`;

test("a copied link opens the same board and view for someone else, and on the desktop", async (t) => {
  const sender = await site.open(await site.profile(t), "#pattern=highlife-replicator");
  await sender.press("Space", "Space", "Space", "[", "ArrowLeft", "ArrowUp");
  await sender.rest(60);
  const board = await sender.board();
  const link = await sender.copied("Control+k");
  assert.ok(link.startsWith(`${site.address}#v=1&`));
  assert.equal(sender.page.url(), link);

  const receiver = await site.open(await site.profile(t), new URL(link).hash);
  await receiver.screenshot("link");
  assert.equal(await receiver.board(), board);
  const sent = await sender.view();
  const received = await receiver.view();
  for (const field of ["x", "y", "zoom"]) assertNear(received[field], sent[field], 0.01);
  assert.equal(desktop(["convert", link, "-"]), board);
});

test("a link in the address bar of an open page joins its boards", async (t) => {
  const petri = await site.open(await site.profile(t), "#pattern=block");
  await petri.page.goto(`${site.address}#pattern=gosper-gun`);
  await petri.becomes({ population: 36n });
  await petri.press("Alt+1");
  await petri.becomes({ population: 4n });
});

test("a damaged or oversized link gets a message", async (t) => {
  const petri = await site.open(await site.profile(t), linkTo("x = 3, y = 1\n3o!").slice(0, -8));
  await petri.says("damaged or cut short");
  await petri.screenshot("damaged-link");
  const faults = [
    [`#v=1&board=${"A".repeat(100_000)}`, "longer than the limit"],
    [linkTo("x = 0, y = 0\n4000000000o!"), "more than the limit"],
    ["#v=99&board=A", "newer Petri"],
  ];
  for (const [fragment, words] of faults) {
    await petri.page.goto(site.address + fragment);
    await petri.says(words);
  }
});

test("a link's text never becomes markup", async (t) => {
  const markup = "</title><img src=x onerror=alert(1)>";
  const petri = await site.open(await site.profile(t), linkTo(`#N ${markup}\nx = 3, y = 1\n3o!`));
  assert.equal(await petri.page.title(), `${markup} - Petri`);
  await petri.page.goto(`${site.address}#pattern=${encodeURIComponent(markup)}`);
  await petri.says(markup);
  assert.equal(await petri.page.locator("img[src=x]").count(), 0);
});

test("an embedded board runs, cannot be edited, stores nothing, and opens as a whole page", async (t) => {
  const source = `${site.address}#pattern=gosper-gun&amp;embed`;
  site.extraPages.set("/post", `<link rel="icon" href="life/icon.svg"><body style="margin: 0"><iframe src="${source}" width="640" height="420" style="border: none"></iframe>`);
  const profile = await site.profile(t);
  const page = await profile.newPage();
  await page.goto(`${site.origin}/post`);
  const petri = new Petri(page, page.frames()[1]);
  await petri.ready();
  await petri.until("the gun's left block is in place", async () => (await petri.livePixels([20, 0, 80, 340])) > 0);
  assert.equal(await petri.livePixels([0, 0, 20, 340]), 0, "the gun does not fit");
  await petri.drag([100, 100], [140, 120]);
  await petri.press("r");
  await petri.becomes({ generation: 0n, population: 36n });
  await petri.press("Enter");
  await petri.until("it runs", async () => (await petri.status()).generation > 30n);
  await petri.screenshot("embedded");

  const opening = profile.waitForEvent("page");
  await petri.press("Enter");
  await page.reload();
  assert.equal(await page.evaluate(() => localStorage.length), 0);
  petri.frame = page.frames()[1];
  await petri.ready();
  await petri.click([570, 28]);
  const whole = new Petri(await opening);
  await whole.ready();
  assert.equal(whole.page.url(), `${site.address}#pattern=gosper-gun`);
});
