// Drives the built page in Firefox and in WebKit, through WebDriver, on a display of their own.
//
// It needs `Xvfb`, `xclip`, `xdotool`, `firefox-esr`, `geckodriver` and `WebKitWebDriver` on the PATH.

import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { promisify } from "node:util";
import { By, Capabilities, Key, WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { DriverService } from "selenium-webdriver/remote/index.js";
import { PATIENCE_MILLISECONDS, Petri } from "./site.js";

/** Small, since it is drawn in software. */
const WINDOW = { x: 0, y: 0, width: 900, height: 640 };

export const FIREFOX = {
  name: "Firefox",
  driver: "geckodriver",
  capabilities: {
    "moz:firefoxOptions": { prefs: { "webgl.force-enabled": true } },
  },
  /** @param {Display} display */
  async cancelPicker(display) {
    await display.run("xdotool", "search", "--onlyvisible", "--name", "File Upload", "windowfocus", "--sync", "key", "--window", "0", "Escape");
  },
};

export const WEBKIT = {
  name: "WebKit",
  driver: "WebKitWebDriver",
  capabilities: {},
  /** Compiling on other threads stops some loads, as `docs/limits.md` says. */
  env: { JSC_useConcurrentJIT: "0" },
  /** Its driver does that as soon as one is shown. */
  async cancelPicker() {},
};

/** An X server, whose clipboard is the one that other programs would see. */
class Display {
  static async start() {
    const display = new Display();
    const screen = `${WINDOW.width}x${WINDOW.height}x24`;
    display.server = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", screen, "-noreset"], { stdio: ["ignore", "pipe", "ignore"] });
    const [number] = await once(display.server.stdout, "data");
    display.env = { ...process.env, DISPLAY: `:${String(number).trim()}`, WAYLAND_DISPLAY: "" };
    return display;
  }

  /** What a program prints, or nothing if it fails. */
  async run(program, ...args) {
    const running = promisify(execFile)(program, args, { env: this.env, maxBuffer: 1 << 28 });
    return running.then(({ stdout }) => stdout).catch(() => "");
  }

  clipboard() {
    return this.run("xclip", "-selection", "clipboard", "-out");
  }

  /** @param {string} text */
  async setClipboard(text) {
    const xclip = spawn("xclip", ["-selection", "clipboard"], { env: this.env, stdio: ["pipe", "ignore", "ignore"] });
    xclip.stdin.end(text);
    await once(xclip, "exit");
  }
}

/** Petri in one of those browsers. */
export class DrivenPetri extends Petri {
  /**
   * Starts a browser with a fresh profile, which is closed when the test ends.
   * @param {import("node:test").TestContext} test
   * @param {typeof FIREFOX} browser
   */
  static async start(test, browser) {
    const display = await Display.start();
    const env = { ...display.env, ...browser.env };
    const service = new DriverService.Builder(browser.driver).setLoopback(true).setEnvironment(env).build();
    let driver;
    test.after(async () => {
      try {
        await driver?.quit();
      } finally {
        await service.kill();
        display.server.kill();
      }
    });
    const executor = new Executor(new HttpClient(await service.start()));
    driver = await WebDriver.createSession(executor, new Capabilities(browser.capabilities));
    await driver.manage().setTimeouts({ script: PATIENCE_MILLISECONDS });
    await driver.manage().window().setRect(WINDOW);
    return new DrivenPetri(browser, driver, display);
  }

  constructor(browser, driver, display) {
    // Reading the page's words and waiting for frames need no more of a page than this.
    super({ evaluate: (script, argument) => driver.executeScript(script, argument) });
    this.browser = browser;
    this.driver = driver;
    this.display = display;
  }

  /** @param {string} address */
  async open(address) {
    await this.driver.get(address);
    await this.ready();
  }

  async ready() {
    await this.until("the cover is gone", () => this.page.evaluate(() => document.getElementById("cover").hidden));
    await this.rest(10);
  }

  async reload() {
    await this.driver.navigate().refresh();
    await this.ready();
  }

  async click([x, y]) {
    await this.driver.actions().move({ x, y, duration: 0 }).perform();
    await this.rest(3);
    await this.driver.actions().press().release().perform();
    await this.rest();
  }

  /** @param {string[]} chords Each as Playwright writes it, such as `Control+k`. */
  async press(...chords) {
    for (const chord of chords) {
      await this.#strike(chord);
      await this.rest();
    }
  }

  /** @param {string} chord */
  async #strike(chord) {
    const keys = chord.split("+").map((name) => (name.length > 1 ? Key[name.toUpperCase()] : name));
    const actions = this.driver.actions();
    for (const key of keys) actions.keyDown(key);
    for (const key of keys.toReversed()) actions.keyUp(key);
    await actions.perform();
  }

  /**
   * WebDriver cannot work a file picker. So the picker is cancelled, which proves that it was shown,
   * and the file is then given to its field.
   * @param {string} file
   */
  async pick(file) {
    await this.page.evaluate(() => {
      window.wasCancelled = false;
      document.getElementById("picker").oncancel = () => (window.wasCancelled = true);
    });
    // Firefox draws no frames while the picker is shown, so none may be waited for.
    await this.#strike("Control+o");
    await this.until("the picker was shown", async () => {
      await this.browser.cancelPicker(this.display);
      return this.page.evaluate(() => window.wasCancelled);
    });
    await this.driver.findElement(By.id("picker")).sendKeys(file);
  }

  clipboard() {
    return this.display.clipboard();
  }

  /** `xclip` ends before it owns the clipboard, and the browser hears of that later still. */
  async setClipboard(text) {
    await this.display.setClipboard(text);
    await this.until("the clipboard is set", async () => (await this.clipboard()) === text);
    await this.rest();
  }

  async screenshot(name) {
    if (!process.env.SCREENSHOTS) return;
    await writeFile(path.join(process.env.SCREENSHOTS, `${name}.png`), await this.driver.takeScreenshot(), "base64");
  }
}
