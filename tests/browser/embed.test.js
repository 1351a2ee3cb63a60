// Petri in a frame of another page.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Petri, Site } from "./site.js";

const site = await Site.start();
after(() => site.stop());

const EMBEDDED_GUN = "#pattern=gosper-gun&amp;embed";

/** Opens a page with this HTML, which has one frame. */
async function openPost(profile, html) {
  const page = await profile.newPage();
  await page.goto(site.post(html));
  return new Petri(page, page.frames()[1]);
}

test("an embedded board runs, cannot be edited, stores nothing, and opens as a whole page", async (t) => {
  const profile = await site.profile(t);
  const petri = await openPost(profile, site.frame(EMBEDDED_GUN));
  const { page } = petri;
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

for (const [name, fragment] of [["an embedded board", EMBEDDED_GUN], ["a whole Petri in a frame", "#pattern=gosper-gun"]]) {
  test(`${name} leaves the reader's place and typing alone until it is clicked`, async (t) => {
    const profile = await site.profile(t);
    let begin;
    const readerHasBegun = new Promise((resolve) => (begin = resolve));
    await profile.route("**/*.wasm.xz", (route) => readerHasBegun.then(() => route.continue()));
    const petri = await openPost(profile, `<input id="reply"><div style="height: 3000px"></div>${site.frame(fragment)}`);
    const { page } = petri;
    await page.locator("#reply").pressSequentially("before");
    begin();
    await petri.ready();
    await page.keyboard.type(" and after");
    assert.equal(await page.locator("#reply").inputValue(), "before and after");
    assert.equal(await page.evaluate(() => scrollY), 0);

    await page.locator("iframe").click({ position: { x: 600, y: 200 }, button: "middle" });
    await petri.press("Space");
    await petri.becomes({ generation: 1n });
  });
}

test("a sandbox that keeps the scripts out gets a message", async (t) => {
  const messages = { "allow-scripts": "must add allow-same-origin", "": "Petri needs JavaScript" };
  for (const [sandbox, words] of Object.entries(messages)) {
    const profile = await site.profile(t);
    const petri = await openPost(profile, site.frame(EMBEDDED_GUN, `sandbox="${sandbox}"`));
    await petri.screenshot(`sandbox-${sandbox}`);
    const shown = await petri.frame.locator("#cover").innerText();
    assert.ok(shown.includes(words), shown);
    assert.equal(await petri.frame.locator("#progress").isVisible(), false);
    // The browser has logged what it refused.
    assert.notDeepEqual(profile.faults.splice(0), []);
  }
});

test("an embedded board runs in a sandbox that allows its origin, or from a host that allows any", async (t) => {
  t.after(() => (site.extraHeaders = {}));
  const cases = [
    { sandbox: "allow-scripts allow-same-origin", headers: {} },
    { sandbox: "allow-scripts", headers: { "Access-Control-Allow-Origin": "*" } },
  ];
  for (const { sandbox, headers } of cases) {
    site.extraHeaders = headers;
    const petri = await openPost(await site.profile(t), site.frame(`${EMBEDDED_GUN}&amp;run`, `sandbox="${sandbox}"`));
    await petri.ready();
    await petri.until("it runs", async () => (await petri.status()).generation > 5n);
    await petri.page.close();
  }
});
