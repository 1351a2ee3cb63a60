// Identify, the search and exported pictures, whose work is all done between frames.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Site, desktop } from "./site.js";

// Where things are in a page of 1280×800.
const COPY_ANSWER = [1210, 89];
const PAUSE_SEARCH = [1102, 186];
const SAVE_SEARCH = [1240, 186];
const ACCEPT = [1045, 200];
const GIF_FORMAT = [591, 457];
const EXPORT_GIF = [843, 631];
const EXPORT = [843, 600];

const site = await Site.start();
after(() => site.stop());

test("Identify takes the R-pentomino's census as the desktop does", async (t) => {
  const petri = await site.open(await site.profile(t), "#pattern=r-pentomino");
  await petri.press("i");
  await petri.until("the answer is copied", async () => {
    await petri.click(COPY_ANSWER);
    return (await petri.clipboard()).includes("Leaves");
  });
  await petri.screenshot("identify");
  assert.equal((await petri.clipboard()).trim(), desktop(["identify", "--pattern", "r-pentomino"]).trim());
});

test("a search gives the desktop's results", async (t) => {
  const petri = await site.open(await site.profile(t), "#pattern=block");
  await petri.press("3");
  await petri.rest(60);
  await petri.click(PAUSE_SEARCH);
  await petri.screenshot("search");
  await petri.click(SAVE_SEARCH);
  const saved = await petri.downloaded(() => petri.answer("finds"));
  assert.equal(saved.name, "finds.json");

  const results = JSON.parse(saved.bytes);
  assert.ok(results.soups > 0);
  const expected = desktop(["search", "--root", results.root, "--soups", `${results.soups}`, "--json"]);
  assert.deepEqual(results, JSON.parse(expected));
});

test("a parent is found, and steps forwards to the original", async (t) => {
  const petri = await site.open(await site.profile(t), "#pattern=r-pentomino");
  const original = await petri.board();
  await petri.press("Shift+P");
  await petri.until("a parent is accepted", async () => {
    await petri.click(ACCEPT);
    return (await petri.board()) !== original;
  });
  await petri.screenshot("parent");
  await petri.press("Space");
  await petri.becomes({ generation: 1n });
  const cells = (rle) => rle.replace(/ Gen=\d+|^#[NOC] .*\n/gm, "");
  assert.equal(cells(await petri.board()), cells(original));
});

test("the view is exported as a PNG and as a GIF", async (t) => {
  const petri = await site.open(await site.profile(t), "#pattern=glider");
  const exported = async (...clicks) => {
    await petri.press("Control+Shift+E");
    await petri.screenshot("export");
    for (const place of clicks) await petri.click(place);
    const { name, bytes } = await petri.downloaded(() => petri.answer("glider"));
    const size = await petri.page.evaluate(async (bytes) => {
      const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      return [picture.width, picture.height];
    }, [...bytes]);
    return { name, size };
  };
  assert.deepEqual(await exported(EXPORT), { name: "glider.png", size: [1280, 800] });
  assert.deepEqual(await exported(GIF_FORMAT, EXPORT_GIF), { name: "glider.gif", size: [800, 500] });
});
