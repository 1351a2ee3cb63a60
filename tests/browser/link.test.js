// Links.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { Site, assertNear, desktop } from "./site.js";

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
  // A bare bracket would end the link, as it does in a sentence.
  const name = encodeURIComponent(markup).replace("(", "%28").replace(")", "%29");
  await petri.page.goto(`${site.address}#pattern=${name}`);
  await petri.says(markup);
  assert.equal(await petri.page.locator("img[src=x]").count(), 0);
});
