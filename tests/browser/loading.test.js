// Before the first frame, and when Petri cannot go on.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { Petri, Site } from "./site.js";

const site = await Site.start();
after(() => site.stop());

test("a progress bar shows while the program loads, and the download is under 5 MB", async (t) => {
  const profile = await site.profile(t);
  const page = await profile.newPage();
  const sizes = [];
  page.on("requestfinished", (request) => sizes.push(request.sizes()));
  const browser = await profile.newCDPSession(page);
  await browser.send("Network.enable");
  await browser.send("Network.emulateNetworkConditions", { offline: false, latency: 0, downloadThroughput: 1e6, uploadThroughput: -1 });
  await page.goto(site.address, { waitUntil: "commit" });

  const petri = new Petri(page);
  const share = () => page.locator("#progress").evaluate((bar) => bar.value);
  await petri.until("the bar is on its way", async () => (await share()) > 0.2 && (await share()) < 1);
  await petri.screenshot("loading");
  await petri.ready();
  const bytes = (await Promise.all(sizes)).reduce((sum, size) => sum + size.responseBodySize, 0);
  assert.ok(bytes > 1e6 && bytes < 5e6, `${bytes} bytes`);
});

test("more fonts are fetched only when a text needs them", async (t) => {
  const profile = await site.profile(t);
  const fonts = [];
  profile.on("requestfinished", (request) => request.url().endsWith(".ttf") && fonts.push(request.url()));
  const petri = await site.open(profile, "#pattern=block");
  await petri.press("Alt+n");
  assert.deepEqual(fonts, []);
  await petri.paste("#N Жизнь\nx = 3, y = 1\n3o!");
  await petri.until("they are all there", () => fonts.length === 4);
  await petri.rest();
  await petri.screenshot("fonts");
});

test("every file's address changes with the build, so that no cache can mix two", async (t) => {
  const profile = await site.profile(t);
  const addresses = [];
  profile.on("request", (request) => addresses.push(request.url()));
  await site.open(profile);
  const [page, ...files] = addresses;
  assert.equal(page, site.address);
  assert.ok(files.some((file) => file.endsWith("/petri.js")));
  for (const file of files) assert.match(file, /\/life\/petri-[0-9a-f]{8}\/[^/]+$/);
});

test("a file that fails to load gets a message, and Reload tries again", async (t) => {
  const profile = await site.profile(t);
  const petri = new Petri(await profile.newPage());
  const failures = [
    ["**/petri-*/*", (route) => route.abort()],
    ["**/cover.js", (route) => route.fulfill({ status: 404 })],
    ["**/petri.js", (route) => route.fulfill({ contentType: "text/javascript", body: "export function cutShort(" })],
    ["**/unpack.wasm", (route) => route.abort()],
    ["**/*.wasm.xz", (route) => route.abort()],
    ["**/*.wasm.xz", async (route) => route.fulfill({ body: (await (await route.fetch()).body()).subarray(0, 100_000) })],
  ];
  for (const [files, fail] of failures) {
    await petri.page.route(files, fail);
    await petri.page.goto(site.address);
    await petri.page.getByRole("heading", { name: "Petri could not be loaded" }).waitFor();
    assert.equal(await petri.page.locator("#progress").isVisible(), false);
    await petri.page.unroute(files);
  }
  // The browser has logged each failure.
  profile.faults.length = 0;
  await Promise.all([petri.page.waitForEvent("load"), petri.page.getByRole("button", { name: "Reload" }).click()]);
  await petri.ready();
});

test("a browser with no WebGL2 gets a plain message", async (t) => {
  const plainSite = await Site.start(["--disable-webgl2"]);
  const page = await (await plainSite.profile(t)).newPage();
  t.after(() => plainSite.stop());
  await page.goto(plainSite.address);
  await page.getByText("Petri needs WebGL2").waitFor();
  await new Petri(page).screenshot("no-webgl");
  assert.equal(await page.locator("#progress").isVisible(), false);
});

test("a lost graphics context gets a message, and the board comes back after a reload", async (t) => {
  const profile = await site.profile(t);
  const petri = await site.open(profile, "#pattern=acorn");
  await petri.press("Space");
  await petri.becomes({ generation: 1n });
  await petri.page.evaluate(() => document.getElementById("board").getContext("webgl2").getExtension("WEBGL_lose_context").loseContext());
  await petri.page.getByText("Petri has stopped").waitFor();
  await petri.screenshot("stopped");
  await Promise.all([petri.page.waitForEvent("load"), petri.page.getByRole("button", { name: "Reload" }).click()]);
  await petri.ready();
  await petri.becomes({ generation: 1n });
});

test("running out of memory stops the run and keeps the board", async (t) => {
  const profile = await site.profile(t);
  await profile.addInitScript(() => Object.defineProperty(navigator, "deviceMemory", { value: 1 }));
  const petri = await site.open(profile, "#pattern=block");
  await petri.press("Alt+n");
  // Each of these grows into a square. On a torus, HashLife cannot make use of their all being alike.
  const seeds = Array.from({ length: 200 }, () => "2o2000b".repeat(100)).join("2000$\n");
  await petri.paste(`x = 0, y = 0, rule = B1/S012345678:T500000,500000\n${seeds}!`);
  await petri.becomes({ population: 40_000n });
  await petri.press("Control+g");
  await petri.answer("1e9");
  await petri.says("memory");
  await petri.becomes({ state: "Paused" });
  await petri.screenshot("out-of-memory");
  assert.ok((await petri.status()).population >= 40_000n);
  await petri.press("Control+r");
  await petri.becomes({ generation: 0n, population: 40_000n });
});
