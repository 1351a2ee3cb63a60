// Asking the browser never to clear the storage.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Site } from "./site.js";

const WARNING = "may clear them";

const site = await Site.start();
after(() => site.stop());

/** A profile whose browser gives this answer, and counts how often each page asks. */
async function profileThatAnswers(t, isGranted) {
  const profile = await site.profile(t, { viewport: { width: 900, height: 600 } });
  await profile.addInitScript((isGranted) => {
    // This also runs in the blank page that a tab starts with.
    if (!navigator.storage) return;
    window.requests = 0;
    navigator.storage.persist = async () => {
      window.requests += 1;
      return isGranted;
    };
  }, isGranted);
  return profile;
}

const requests = (petri) => petri.page.evaluate(() => window.requests);

async function drawAndAwaitRequest(petri) {
  await petri.drag([500, 200], [700, 200]);
  await petri.until("the browser is asked", async () => (await requests(petri)) === 1);
  await petri.rest();
}

test("the browser is asked once there is work to keep, and its refusal is told only once", async (t) => {
  const petri = await site.open(await profileThatAnswers(t, false));
  await petri.press("Enter", "r", "Space");
  await petri.becomes({ generation: 1n });
  assert.equal(await requests(petri), 0);

  await petri.press("Alt+n");
  await drawAndAwaitRequest(petri);
  await petri.says(WARNING);
  await petri.screenshot("may-clear");

  await petri.reload();
  await drawAndAwaitRequest(petri);
  assert.ok(!(await petri.notices()).includes(WARNING));
});

test("nothing is said when the browser agrees", async (t) => {
  const petri = await site.open(await profileThatAnswers(t, true), "#pattern=block");
  await drawAndAwaitRequest(petri);
  assert.equal(await petri.notices(), "");
});

test("an embedded board never asks", async (t) => {
  const petri = await site.open(await profileThatAnswers(t, false), "#pattern=glider&embed");
  await petri.drag([500, 200], [700, 200]);
  await petri.press("Space");
  await petri.becomes({ generation: 1n });
  assert.equal(await requests(petri), 0);
});
