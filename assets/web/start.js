// Checks that the browser can run Petri, downloads it, and starts it.

import { beginWritesInPresses } from "./clipboard.js";
import { showFailure } from "./cover.js";
import { listenToInput } from "./input.js";
import { describeError, listenToPage } from "./page.js";
import startProgram from "./petri.js";
import { carryPressesOn } from "./press.js";
import { listenToTyping } from "./typing.js";
import { downloadProgram } from "./unpack.js";

/** A module with one function, which makes a SIMD vector. */
const SIMD_PROBE = new Uint8Array([
  0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0, // The header.
  1, 5, 1, 0x60, 0, 1, 0x7b, // One type: no parameters, and a v128 as the result.
  3, 2, 1, 0, // One function of that type.
  10, 8, 1, 6, 0, 0x41, 0, 0xfd, 0x0f, 0x0b, // Its code: i32.const 0, i8x16.splat.
]);

/** @returns {number | undefined} The longest side of a texture, if there is WebGL2. */
function largestTexture() {
  const context = document.createElement("canvas").getContext("webgl2");
  return context?.getParameter(context.MAX_TEXTURE_SIZE);
}

/**
 * WebGL2 may allow a canvas fewer pixels than the screen has.
 * @param {number} largestSide In the screen's pixels.
 */
function limitCanvas(largestSide) {
  // The board's texture reaches a little beyond each edge.
  const side = Math.floor(largestSide / Math.max(devicePixelRatio, 1)) - 8;
  const { style } = document.getElementById("frame");
  style.maxWidth = `${side}px`;
  style.maxHeight = `${side}px`;
}

/**
 * When Chromium's tools imitate a phone, it still counts the canvas in the real screen's pixels, and
 * everything would be drawn too large. A count that disagrees with the page's own scale is replaced.
 */
function correctPixelCounts() {
  const name = "devicePixelContentBoxSize";
  const reported = Object.getOwnPropertyDescriptor(ResizeObserverEntry.prototype, name)?.get;
  if (!reported) return;
  Object.defineProperty(ResizeObserverEntry.prototype, name, {
    get() {
      const sizes = reported.call(this);
      const inlineSize = Math.round(this.contentRect.width * devicePixelRatio);
      const blockSize = Math.round(this.contentRect.height * devicePixelRatio);
      const agrees = Math.abs(sizes[0].inlineSize - inlineSize) <= 1;
      return agrees ? sizes : [{ inlineSize, blockSize }];
    },
  });
}

async function start() {
  // The script in `index.html` looks for this.
  document.body.classList.add("started");
  const largestSide = largestTexture();
  if (!largestSide) {
    showFailure({
      heading: "Petri needs WebGL2",
      message: "This browser does not offer it. Switch on hardware acceleration in the browser's settings, or try another browser.",
    });
    return;
  }
  if (!globalThis.WebAssembly?.validate(SIMD_PROBE)) {
    showFailure({
      heading: "Petri needs a newer browser",
      message: "It runs as WebAssembly with SIMD, which this browser lacks or has switched off.",
    });
    return;
  }
  correctPixelCounts();
  limitCanvas(largestSide);
  addEventListener("resize", () => limitCanvas(largestSide));

  try {
    const program = await downloadProgram();
    listenToPage();
    listenToInput();
    listenToTyping();
    carryPressesOn();
    beginWritesInPresses();
    await startProgram({ module_or_path: program });
  } catch (error) {
    showFailure({
      heading: "Petri could not be loaded",
      message: "Check the connection, and reload the page.",
      detail: describeError(error),
      mayReload: true,
    });
  }
}

start();
