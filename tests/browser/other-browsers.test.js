// What Firefox and WebKit each do in their own way: the clipboard, the file picker, new pages and storage.
//
// Most of it is done while a board runs. Petri then answers a press in a frame that the press did not cause.

import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { Host } from "./host.js";
import { desktop } from "./site.js";
import { DrivenPetri, FIREFOX, WEBKIT } from "./webdriver.js";

const RUNNING_BLOCK = "#pattern=block&run";
const BLOCK_CELLS = /x = 2, y = 2, rule = B3\/S23\n2o\$2o!/;

// Where things are.
const MENU = [34, 34];
const FILE_MENU = [60, 77];
const COPY_LINK = [246, 287];
const OPEN_IN_PETRI = [570, 28];

const host = new Host();
await host.listen();
const folder = await mkdtemp(path.join(tmpdir(), "petri-"));
after(async () => {
  host.server.close();
  await rm(folder, { recursive: true });
});

for (const browser of [FIREFOX, WEBKIT]) {
  const open = async (t, fragment) => {
    const petri = await DrivenPetri.start(t, browser);
    await petri.open(host.address + fragment);
    return petri;
  };

  const openInFrame = async (t, attributes = "") => {
    const petri = await DrivenPetri.start(t, browser);
    await petri.driver.get(host.post(host.frame(`${RUNNING_BLOCK}&embed`, attributes)));
    await petri.driver.switchTo().frame(0);
    return petri;
  };

  test(`${browser.name} copies a board, a link and a field's text, and otherwise leaves the clipboard alone`, async (t) => {
    const petri = await open(t, RUNNING_BLOCK);
    await petri.becomes({ state: "Running" });
    assert.match(await petri.board(), BLOCK_CELLS);
    assert.match(desktop(["convert", await petri.copied("Control+k"), "-"]), BLOCK_CELLS);

    await petri.click(MENU);
    await petri.click(FILE_MENU);
    await petri.screenshot(`${browser.name}-menu`);
    const link = await petri.copiedBy(() => petri.click(COPY_LINK));
    assert.ok(link.startsWith(`${host.address}#v=1&`), link);

    await petri.press("Control+g", "Control+a", "4", "2", "Control+a");
    assert.equal(await petri.clipboard(), link);
    assert.equal(await petri.copied("Control+c"), "42");
  });

  test(`${browser.name} copies a link that opens the same board for someone else`, async (t) => {
    const petri = await open(t, "#pattern=acorn");
    await petri.press("Space", "Space");
    await petri.becomes({ generation: 2n });
    const board = await petri.board();
    const link = await petri.copied("Control+k");
    await petri.driver.get("about:blank");
    const receiver = await open(t, new URL(link).hash);
    assert.equal(await receiver.board(), board);
  });

  test(`${browser.name} opens a file while a board runs`, async (t) => {
    const file = path.join(folder, "row.rle");
    await writeFile(file, "x = 7, y = 1, rule = B3/S23\n7o!\n");
    const petri = await open(t, RUNNING_BLOCK);
    await petri.pick(file);
    await petri.becomes({ population: 7n });
  });

  test(`${browser.name} brings a pasted board back after a reload`, async (t) => {
    const petri = await open(t, "#pattern=block");
    await petri.press("Alt+n");
    await petri.paste("x = 7, y = 1, rule = B36/S23\n7o!");
    await petri.becomes({ population: 7n });
    await petri.reload();
    await petri.becomes({ population: 7n, rule: "B36/S23" });
  });

  test(`${browser.name} opens a running embedded board as a whole page`, async (t) => {
    const petri = await openInFrame(t);
    await petri.ready();
    assert.equal(await petri.page.evaluate(() => document.activeElement.tagName), "BODY", "it took the focus");
    await petri.click(OPEN_IN_PETRI);
    await petri.until("a page opens", async () => (await petri.driver.getAllWindowHandles()).length === 2);
  });

  test(`${browser.name} shows a message in a sandbox that keeps the scripts out`, async (t) => {
    const petri = await openInFrame(t, 'sandbox="allow-scripts"');
    const cover = () => petri.page.evaluate(() => document.getElementById("cover").innerText);
    await petri.until("it says why", async () => (await cover()).includes("must add allow-same-origin"));
  });
}
