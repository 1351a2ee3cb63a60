// What Petri asks of the page, and the events that the page has for Petri. `src/page.rs` is the other side.

import { copy } from "./clipboard.js";
import { showFailure, uncover } from "./cover.js";
import { setPicked } from "./files.js";
import { takeKeys } from "./input.js";
import { requestPersistence } from "./persistence.js";
import { answerPress } from "./press.js";
import { fetchFile } from "./unpack.js";

export { findTextFieldsWith, setTyping } from "./typing.js";

/**
 * @typedef {object} PageEvent
 * @property {"files" | "paste" | "link" | "left-full-screen" | "warning" | "problem"} kind
 * @property {string} text What was pasted, the link's fragment, the warning or the problem.
 * @property {string[]} names Of the picked files.
 * @property {boolean} isForNewTab
 */

/** Petri holds a copy of what it reads, in memory that it can never give back. */
const MAX_PICKED_BYTES = 200_000_000;

const element = (/** @type {string} */ id) => document.getElementById(id);

/** @type {PageEvent[]} */
const events = [];
let wake = () => {};
let storeNow = () => true;
let hasCrashed = false;

// Events.

/** @param {Partial<PageEvent>} event */
function send(event) {
  events.push({ text: "", names: [], isForNewTab: false, ...event });
  if (!hasCrashed) wake();
}

export const takeEvent = () => events.shift();

/** @param {() => void} callback Asks for a frame. */
export function onEvent(callback) {
  wake = callback;
}

/** @param {() => boolean} callback Stores the boards, and says whether it is safe to leave. */
export function onLeaving(callback) {
  storeNow = callback;
}

export function listenToPage() {
  addEventListener("paste", paste, { capture: true });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", drop);
  addEventListener("hashchange", followLink);
  document.addEventListener("fullscreenchange", () => {
    if (!document.fullscreenElement) send({ kind: "left-full-screen" });
  });

  // A phone may end a hidden page without another event.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden && !hasCrashed) storeNow();
  });
  addEventListener("beforeunload", (event) => {
    if (!hasCrashed && !storeNow()) event.preventDefault();
  });
  addEventListener("pagehide", () => {
    if (!hasCrashed) storeNow();
  });

  addEventListener("error", (event) => crashOn(event.error));
  addEventListener("unhandledrejection", (event) => crashOn(event.reason));
  element("board").addEventListener("webglcontextlost", () => {
    showCrash("The browser took the graphics card away from this page.");
  });
}

// Background work.

const turns = new MessageChannel();
/** @type {(() => void)[]} */
const waiting = [];
turns.port1.onmessage = () => {
  if (!hasCrashed) waiting.shift()();
};

/** Unlike a timer, a message comes with no delay, and unlike a promise, it lets frames and input in. */
export function nextTurn() {
  return new Promise((resolve) => {
    waiting.push(resolve);
    turns.port2.postMessage(null);
  });
}

// Links.

export const address = () => location.href.split("#")[0];
export const fragment = () => location.hash;
export const wasLinkOpened = () => history.state?.opened === true;

const isEmbedField = (/** @type {string} */ field) => /^(amp;)?embed(=|$)/.test(field);
const linkFields = () => location.hash.slice(1).split("&");
const startedEmbedded = linkFields().some(isEmbedField);

/**
 * Puts the fragment in the address, with a mark that outlasts a reload.
 * @param {string} text
 */
export function markLinkOpened(text) {
  history.replaceState({ opened: true }, "", text);
}

/** Takes the link out of the address. An embedded board has nothing else to open after a reload. */
export function forgetLink() {
  if (location.hash && !startedEmbedded) history.replaceState(null, "", address());
}

function followLink() {
  if (startedEmbedded || linkFields().some(isEmbedField)) {
    location.reload();
  } else if (location.hash && !wasLinkOpened()) {
    send({ kind: "link", text: location.hash });
    markLinkOpened(location.hash);
  }
}

export function openWholePage() {
  const fields = linkFields().filter((field) => !isEmbedField(field));
  answerPress(() => open(`${address()}#${fields.join("&")}`, "_blank", "noopener"));
}

// Files.

/** @param {boolean} isForNewTab */
export async function chooseFiles(isForNewTab) {
  const picker = element("picker");
  picker.value = "";
  picker.onchange = () => readFiles([...picker.files], isForNewTab);
  try {
    // Unlike a click, this says when it is refused.
    await answerPress(() => picker.showPicker());
  } catch {
    send({ kind: "problem", text: "The browser refused to show its file picker. Try again, or drop the file on the board." });
  }
}

export function askToKeepStorage() {
  requestPersistence((text) => send({ kind: "warning", text }));
}

/**
 * @param {File[]} files
 * @param {boolean} isForNewTab
 */
async function readFiles(files, isForNewTab) {
  const contents = new Map();
  for (const file of files) {
    try {
      if (file.size > MAX_PICKED_BYTES) {
        throw new Error(`it is larger than the ${MAX_PICKED_BYTES / 1e6} MB that Petri opens in a browser`);
      }
      contents.set(file.name, new Uint8Array(await file.arrayBuffer()));
    } catch (error) {
      send({ kind: "problem", text: `${file.name}: ${describeError(error)}` });
    }
  }
  setPicked(contents);
  send({ kind: "files", names: [...contents.keys()], isForNewTab });
}

/** @param {DragEvent} event */
function drop(event) {
  event.preventDefault();
  take(event.dataTransfer);
}

// The clipboard.

/** @param {ClipboardEvent} event */
function paste(event) {
  event.preventDefault();
  take(event.clipboardData);
}

/** @param {DataTransfer} data */
function take(data) {
  if (startedEmbedded) return;
  const text = data.getData("text/plain");
  if (data.files.length > 0) {
    readFiles([...data.files], false);
  } else if (text) {
    send({ kind: "paste", text });
  } else {
    send({ kind: "problem", text: "There is no text and no file in that." });
  }
}

/** @param {boolean} isForNewTab */
export async function readClipboard(isForNewTab) {
  try {
    const text = await answerPress(() => navigator.clipboard.readText());
    send({ kind: "paste", text, isForNewTab });
  } catch {
    const keys = isMac() ? "Cmd+V" : "Ctrl+V";
    send({ kind: "problem", text: `The browser does not let Petri read the clipboard. Press ${keys} instead.` });
  }
}

/** @param {string} text */
export async function writeClipboard(text) {
  try {
    await copy(text);
  } catch {
    send({ kind: "problem", text: "Nothing was copied after all, since the browser refused. Try again, or save a file." });
  }
}

// The page around the canvas.

/**
 * Where the browser refuses, the board still fills the page.
 * @param {boolean} isOn
 */
export function setFullScreen(isOn) {
  if (isOn) {
    answerPress(() => document.documentElement.requestFullscreen()).catch(() => {});
  } else if (document.fullscreenElement) {
    document.exitFullscreen().catch(() => {});
  }
}

/** @param {(name: string, bytes: Uint8Array) => void} add Takes each of egui's fonts, in the order in which it tries them. */
export async function fetchFonts(add) {
  try {
    for (const name of ["Ubuntu-Light.ttf", "Hack-Regular.ttf", "NotoEmoji-Regular.ttf", "emoji-icon-font.ttf"]) {
      const response = await fetchFile(name);
      add(name, new Uint8Array(await response.arrayBuffer()));
      wake();
    }
  } catch {
    send({ kind: "warning", text: "A font could not be loaded, so some letters may be missing until the page is reloaded." });
  }
}

/**
 * The first call comes with the first frame.
 * @param {string} title
 * @param {string} status
 * @param {string} notices
 */
export function showStatus(title, status, notices) {
  if (!element("status").textContent) {
    uncover();
    takeKeys();
  }
  if (document.title !== title) document.title = title;
  if (element("notices").textContent !== notices) element("notices").textContent = notices;
  element("status").textContent = status;
}

/**
 * An allocation that fails ends WebAssembly in this way, with no message.
 * @param {unknown} error
 */
function crashOn(error) {
  if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) {
    showCrash(`It may have run out of memory (${describeError(error)}).`);
  }
}

/** @param {string} cause */
export function showCrash(cause) {
  if (hasCrashed) return;
  hasCrashed = true;
  // After a panic, this must wait until the program has stopped.
  setTimeout(() => {
    let isSafe = false;
    try {
      isSafe = storeNow();
    } catch {
      // It is in no state to store anything. The last autosave stands.
    }
    showFailure({
      heading: "Petri has stopped",
      message: isSafe ? "Reload the page to carry on." : "Reload the page to carry on from the last autosave, if there is one.",
      detail: cause,
      mayReload: true,
    });
  });
}

// The device.

/** The room for the canvas, in points. A hidden frame has none, but a window needs some. */
export const width = () => Math.max(element("frame").clientWidth, 1);
export const height = () => Math.max(element("frame").clientHeight, 1);

/** Whether fingers are its main pointer. */
export const isTouchScreen = () => matchMedia("(pointer: coarse)").matches;

export const isMac = () => /Mac|iPhone|iPad/.test(navigator.platform);

/** Only Chromium tells its memory, in GiB. Elsewhere a touch screen has to stand for it. */
export function isSmallDevice() {
  const memory = navigator.deviceMemory;
  return memory ? memory < 4 : isTouchScreen();
}

/** @param {unknown} error */
export function describeError(error) {
  return error instanceof Error ? error.message : String(error);
}
