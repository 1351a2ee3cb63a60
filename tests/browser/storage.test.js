// Files, and what survives a reload.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { Site, desktop } from "./site.js";

const GLIDER = "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
const SPARK = "@RULE Spark\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n";

/** In a page that is 1000 points wide. */
const RESUME_SEARCH = [822, 186];

const site = await Site.start();
after(() => site.stop());

async function pick(petri, name, content) {
  const chooser = petri.page.waitForEvent("filechooser");
  // The browser takes a moment to start watching for one.
  await petri.rest();
  await petri.press("Control+o");
  await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
}

async function drawLine(petri, y) {
  const { population } = await petri.status();
  await petri.drag([400, y], [880, y]);
  await petri.until("it is drawn", async () => (await petri.status()).population > population);
}

/** Whether the browser asked before it left the page. */
async function asksOnReload(petri) {
  let hasAsked = false;
  petri.page.once("dialog", (dialog) => {
    hasAsked = true;
    dialog.accept();
  });
  await petri.reload();
  return hasAsked;
}

test("tabs, a fresh edit and the settings survive a reload", async (t) => {
  const petri = await site.open(await site.profile(t), "#pattern=acorn");
  await petri.press("Space", "Space", "Alt+t", "1");
  await drawLine(petri, 300);
  const drawing = await petri.board();
  assert.equal(await asksOnReload(petri), false);

  await petri.says("Your 2 tabs are back");
  assert.equal(await petri.board(), drawing);
  await petri.screenshot("reloaded");
  assert.equal(await petri.livePixels([30, 170, 140, 30]), 0, "the board panel is back, with its green button");
  await petri.press("Alt+1");
  await petri.becomes({ generation: 2n });
  await petri.press("Control+r");
  await petri.becomes({ generation: 0n, population: 7n });
});

test("two browser tabs each get their own board back", async (t) => {
  const profile = await site.profile(t, { viewport: { width: 1000, height: 600 } });
  const first = await site.open(profile, "#pattern=block");
  await drawLine(first, 200);
  const second = await site.open(profile, "#pattern=glider");
  await drawLine(second, 400);
  const statuses = [await first.status(), await second.status()];
  assert.notDeepEqual(statuses[0], statuses[1]);
  for (const petri of [second, first, second, first]) await petri.reload();
  assert.deepEqual([await first.status(), await second.status()], statuses);
});

test("a full storage is reported, and the browser asks before work is lost", async (t) => {
  const petri = await site.open(await site.profile(t), "#pattern=block");
  await petri.page.evaluate(() => {
    for (let size = 1 << 22, count = 0; size > 0; count += 1) {
      try {
        localStorage.setItem(`${count}`, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await drawLine(petri, 300);
  await petri.says("storage is full");
  await petri.screenshot("full");
  assert.equal(await asksOnReload(petri), true);
});

test("boards that were only looked at give way when the storage is full", async (t) => {
  const petri = await site.open(await site.profile(t), "#pattern=block");
  const stored = () => petri.page.evaluate(() => Object.values(localStorage).filter((text) => text.length > 1e6).length);
  for (let seed = 1; seed <= 5; seed += 1) {
    const soup = desktop(["convert", "--random", "2500x2500", "--density", "0.5", "--seed", `${seed}`, "-"]);
    const { population } = JSON.parse(desktop(["run", "-", "--json"], soup));
    await pick(petri, `${seed}.rle`, soup);
    await petri.becomes({ population: BigInt(population) });
    await petri.reload();
    await petri.becomes({ population: BigInt(population) });
  }
  assert.ok((await stored()) < 5);
});

test("a refused storage is reported, and Petri still works", async (t) => {
  const profile = await site.profile(t);
  await profile.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied for this document.", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  });
  const petri = await site.open(profile, "#pattern=block");
  await petri.says("does not let Petri store anything");
  await drawLine(petri, 300);
  assert.equal(await asksOnReload(petri), true);
});

test("a file is picked, dropped and saved", async (t) => {
  const petri = await site.open(await site.profile(t), "#pattern=block");
  await pick(petri, "notes.txt", "Dear reader,\nthis is no pattern.");
  await petri.says("notes.txt");
  await pick(petri, "glider.rle", GLIDER);
  await petri.becomes({ population: 5n });

  const dataTransfer = await petri.page.evaluateHandle(() => {
    const data = new DataTransfer();
    data.items.add(new File(["OOO.OOO\n"], "row.cells"));
    return data;
  });
  await petri.page.dispatchEvent("#board", "drop", { dataTransfer });
  await petri.becomes({ population: 6n });

  await petri.press("Control+Shift+S");
  await petri.screenshot("save");
  const saved = await petri.downloaded(() => petri.answer("my row"));
  assert.equal(saved.name, "my row.rle");
  assert.match(saved.bytes.toString(), /x = 7, y = 1, rule = B3\/S23\n3ob3o!/);
});

test("a rule file is installed for good", async (t) => {
  const petri = await site.open(await site.profile(t), "#pattern=block");
  const pattern = "x = 1, y = 1, rule = Spark\nA!";
  await pick(petri, "spark.rle", pattern);
  await petri.says("open or paste Spark.rule first");
  await pick(petri, "Spark.rule", SPARK);
  await petri.says("Installed");
  await petri.press("Alt+t");
  await petri.reload();
  await pick(petri, "spark.rle", pattern);
  await petri.becomes({ rule: "Spark", population: 1n });
});

const storedBoards = (petri) => petri.page.evaluate(() => Object.keys(localStorage).filter((key) => key.startsWith("petri/boards/")).sort());
const SMALL = { viewport: { width: 1000, height: 600 } };

test("a reload stores no second copy, so large tabs keep coming back", async (t) => {
  const petri = await site.open(await site.profile(t, SMALL), "#pattern=block");
  await pick(petri, "soup.rle", desktop(["convert", "--random", "2500x2500", "--density", "0.5", "--seed", "1", "-"]));
  await petri.until("the soup is open", async () => (await petri.status()).population > 1e6);
  await petri.press("Alt+t");
  await drawLine(petri, 300);
  const drawing = await petri.status();
  await petri.reload();
  const stored = await storedBoards(petri);
  for (let reloads = 0; reloads < 3; reloads += 1) {
    await petri.reload();
    await petri.says("Your 2 tabs are back");
    assert.deepEqual(await petri.status(), drawing);
    assert.deepEqual(await storedBoards(petri), stored);
  }
});

test("a link in a new browser tab displaces no work, and an untouched tab brings back nothing stale", async (t) => {
  const profile = await site.profile(t, SMALL);
  const first = await site.open(profile, "#pattern=block");
  await drawLine(first, 200);
  await first.until("the link has left the address bar", () => first.page.url() === site.address);
  await first.reload();

  const untouched = await site.open(profile, "#pattern=glider");
  await untouched.becomes({ population: 5n });
  await first.page.bringToFront();
  await drawLine(first, 400);
  const drawing = await first.status();
  for (const { page } of [first, untouched]) await page.goto("about:blank");

  const later = await site.open(profile);
  await later.says("Your 2 tabs are back");
  const populations = [];
  for (const key of ["Alt+1", "Alt+2"]) {
    await later.press(key);
    populations.push((await later.status()).population);
  }
  assert.deepEqual(new Set(populations), new Set([drawing.population, 5n]));
});

test("a search that is seconds old survives a reload, and carries on", async (t) => {
  const petri = await site.open(await site.profile(t, SMALL), "#pattern=block");
  const kept = async () => {
    const texts = await petri.page.evaluate(() => Object.entries(localStorage).filter(([key]) => key.startsWith("petri/searches/")));
    return texts.map(([, text]) => JSON.parse(gunzipSync(Buffer.from(text.replace("gzip1:", ""), "base64"))));
  };
  await petri.press("3");
  await petri.rest(60);
  await petri.reload();
  const [before] = await kept();
  assert.ok(before.soups > 0);

  await petri.press("3");
  await petri.screenshot("search-restored");
  await petri.click(RESUME_SEARCH);
  await petri.rest(60);
  await petri.reload();
  const searches = await kept();
  assert.deepEqual(searches.map((search) => search.root), [before.root]);
  assert.ok(searches[0].soups > before.soups);
});
