// Drives the built page in Chromium with real clicks, keys and touches.
//
// PETRI_SITE is the folder that `assets/web/build` made, PETRI the desktop's binary, and CHROMIUM the
// browser. Screenshots go to the folder SCREENSHOTS, if that is set. PATIENCE is the longest wait, in seconds.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { Host, PROJECT } from "./host.js";

const PETRI = process.env.PETRI ?? path.join(PROJECT, "target/release/petri");

const QUIET = ["--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
const SOFTWARE_WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

/** How long anything may take before its test fails. */
export const PATIENCE_MILLISECONDS = 1000 * (process.env.PATIENCE ?? 120);

/** Runs the desktop's `petri`, and gives what it prints. */
export function desktop(args, input = "", env = {}) {
  return execFileSync(PETRI, args, { input, env: { ...process.env, ...env }, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });
}

export function assertNear(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

/** The host, and a browser. */
export class Site extends Host {
  static async start(browserArgs = SOFTWARE_WEBGL) {
    const site = new Site();
    await site.listen();
    const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    site.browser = await chromium.launch({ executablePath, args: [...QUIET, ...browserArgs] });
    return site;
  }

  async stop() {
    await this.browser.close();
    this.server.close();
  }

  /** A fresh profile. When the test ends, it must have logged no error and reached no other host. */
  async profile(test, options = {}) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await this.browser.newContext({ viewport: { width: 1280, height: 800 }, permissions, ...options });
    context.setDefaultTimeout(PATIENCE_MILLISECONDS);
    context.faults = [];
    context.on("console", (message) => {
      // Bevy writes its errors with `console.log`.
      if (message.type() === "error" || message.text().includes("ERROR")) context.faults.push(message.text());
    });
    context.on("weberror", (error) => context.faults.push(String(error.error())));
    context.on("request", (request) => {
      if (new URL(request.url()).origin !== this.origin) context.faults.push(`a request for ${request.url()}`);
    });
    test.after(async () => {
      await context.close();
      assert.deepEqual(context.faults, []);
    });
    return context;
  }

  /** Opens Petri in a new tab of a profile. */
  async open(context, fragment = "") {
    const petri = new Petri(await context.newPage());
    await petri.page.goto(this.address + fragment);
    await petri.ready();
    return petri;
  }
}

/** Petri in a page, or in a frame of one. */
export class Petri {
  constructor(page, frame = page) {
    this.page = page;
    this.frame = frame;
  }

  async ready() {
    await this.frame.waitForSelector("#cover", { state: "hidden" });
    await this.rest(10);
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  /** Leaves time for some frames. */
  async rest(frames = 6) {
    for (let frame = 0; frame < frames; frame += 1) {
      await this.frame.evaluate(() => new Promise(requestAnimationFrame));
    }
  }

  async until(what, isSo) {
    const deadline = Date.now() + PATIENCE_MILLISECONDS;
    while (!(await isSo())) {
      if (Date.now() > deadline) {
        await this.screenshot(`failed-${what.replaceAll(/\W+/g, "-")}`);
        // After a crash the status stays as it was, and only the cover's detail says why.
        const words = await Promise.all(["status", "notices", "detail"].map((id) => this.#text(id)));
        assert.fail(`it never came true that ${what}: ${words.join(" ")}`);
      }
      await sleep(50);
    }
  }

  #text(id) {
    return this.frame.evaluate((id) => document.getElementById(id).textContent, id);
  }

  /** What the page tells a screen reader. */
  async status() {
    const words = /^(.+) at generation ([\d,]+), with ([\d,]+) cells?, under (.+)\.$/;
    const [, state, generation, population, rule] = words.exec(await this.#text("status"));
    const number = (text) => BigInt(text.replaceAll(",", ""));
    return { state, generation: number(generation), population: number(population), rule };
  }

  /** Waits until the status has these values. */
  async becomes(expected) {
    const entries = Object.entries(expected);
    await this.until(entries.join("; "), async () => {
      const status = await this.status();
      return entries.every(([name, value]) => status[name] === value);
    });
  }

  notices() {
    return this.#text("notices");
  }

  async says(words) {
    await this.until(`it says “${words}”`, async () => (await this.notices()).includes(words));
  }

  async click([x, y]) {
    await this.page.mouse.move(x, y);
    await this.rest(3);
    await this.page.mouse.click(x, y);
    await this.rest();
  }

  async drag([x, y], [toX, toY]) {
    await this.page.mouse.move(x, y);
    await this.page.mouse.down();
    await this.page.mouse.move(toX, toY);
    await this.page.mouse.up();
    await this.rest();
  }

  async press(...keys) {
    for (const key of keys) {
      await this.page.keyboard.press(key);
      await this.rest();
    }
  }

  /** Fills in the field of a dialog, and confirms it. */
  async answer(text) {
    await this.press("Control+a");
    await this.page.keyboard.type(text);
    await this.rest();
    await this.page.keyboard.press("Enter");
  }

  async paste(text) {
    await this.setClipboard(text);
    await this.press("Control+v");
  }

  setClipboard(text) {
    return this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** What these keys put on the clipboard. */
  copied(keys) {
    return this.copiedBy(() => this.press(keys));
  }

  async copiedBy(action) {
    await this.setClipboard("nothing yet");
    await action();
    await this.until("something is copied", async () => (await this.clipboard()) !== "nothing yet");
    return this.clipboard();
  }

  /** The board on screen, as RLE. */
  board() {
    return this.copied("Control+c");
  }

  /** The place in the middle of the screen, in cells, and the binary logarithm of the points to a cell. */
  async view() {
    const link = new URL(await this.copied("Control+k"));
    const [x, y, fractionX, fractionY, zoom] = new URLSearchParams(link.hash).get("view").split(",").map(Number);
    return { x: x + fractionX, y: y + fractionY, zoom };
  }

  /** The name and the bytes of the download that an action starts. */
  async downloaded(action) {
    const starting = this.page.waitForEvent("download");
    await action();
    const download = await starting;
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  /** Moves fingers along straight lines, each given as `[from, to]`. */
  async touch(...paths) {
    const steps = 4;
    const browser = await this.page.context().newCDPSession(this.page);
    for (let step = 0; step <= steps; step += 1) {
      const along = (from, to) => from + ((to - from) * step) / steps;
      const touchPoints = paths.map(([from, to], id) => ({ id, x: along(from[0], to[0]), y: along(from[1], to[1]) }));
      await browser.send("Input.dispatchTouchEvent", { type: step === 0 ? "touchStart" : "touchMove", touchPoints });
      // With slow frames, a finger that waited before its first move would count as held.
      if (step > 0) await this.rest(2);
    }
    await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await this.rest();
  }

  /** A tap that lasts as long as a person's, so that its start and its end come apart. */
  async slowTap([x, y]) {
    const browser = await this.page.context().newCDPSession(this.page);
    await browser.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    await sleep(80);
    await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await this.rest();
  }

  async tap([x, y]) {
    await this.page.touchscreen.tap(x, y);
    await this.rest();
  }

  /** How many pixels in this area have the green of live cells. */
  async livePixels([x, y, width, height]) {
    const png = await this.page.screenshot({ clip: { x, y, width, height } });
    return this.page.evaluate(async (bytes) => {
      const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const canvas = new OffscreenCanvas(picture.width, picture.height).getContext("2d");
      canvas.drawImage(picture, 0, 0);
      const { data } = canvas.getImageData(0, 0, picture.width, picture.height);
      let count = 0;
      for (let red = 0; red < data.length; red += 4) {
        if (data[red + 1] > 170 && data[red + 2] > 150) count += 1;
      }
      return count;
    }, [...png]);
  }

  async screenshot(name) {
    if (process.env.SCREENSHOTS) await this.page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`) });
  }
}
