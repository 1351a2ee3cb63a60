// Puts text on the clipboard, in whichever way the browser allows.

import { answerPress, onWebKitPress } from "./press.js";

/** @type {((text: string) => Promise<void>) | undefined} Finishes the write that the last press began. */
let finishWrite;

/**
 * A large board's text may take longer to make than WebKit allows for the answer to a press. But it
 * lets a write begin inside the press and get its text later. So every press begins one. A write that
 * gets no text leaves the clipboard as it is, and the next takes its place.
 */
export function beginWritesInPresses() {
  // Without HTTPS there is none.
  if (!navigator.clipboard) return;
  onWebKitPress(() => {
    let supply;
    const content = new Promise((resolve) => (supply = resolve));
    const written = navigator.clipboard.write([new ClipboardItem({ "text/plain": content })]);
    // Its failure matters only once it has been given a text.
    written.catch(() => {});
    finishWrite = (text) => {
      finishWrite = undefined;
      supply(new Blob([text], { type: "text/plain" }));
      return written;
    };
  });
}

/**
 * This fails if the browser refuses.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await (finishWrite ? finishWrite(text) : navigator.clipboard.writeText(text));
  } catch {
    await answerPress(() => copyByCommand(text));
  }
}

/**
 * The older way to copy, which needs neither a permission nor HTTPS.
 * @param {string} text
 */
function copyByCommand(text) {
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("copy", fill, { capture: true });
  const wasCopied = document.execCommand("copy");
  removeEventListener("copy", fill, { capture: true });
  if (!wasCopied) throw new Error("the browser refused to copy");
}
