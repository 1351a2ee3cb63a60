// Which keys and gestures are Petri's, and which are the browser's or those of the page around a frame.

const board = document.getElementById("board");
const isInFrame = window.parent !== window;

export function listenToInput() {
  // These listen on the way down, so they come before the canvas's own.
  addEventListener("keydown", routeKey, { capture: true });
  addEventListener("wheel", routeWheel, { capture: true, passive: false });
  board.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** In a frame, the keys stay with the page around it until the board is clicked. */
export function takeKeys() {
  if (!isInFrame) board.focus();
}

/** @param {KeyboardEvent} event */
function belongsToBrowser(event) {
  if (event.key === "F5" || event.key === "F12") return true;
  // Tab must be able to lead out of a frame.
  if (event.key === "Tab" && isInFrame) return true;
  const hasCommandKey = (event.ctrlKey || event.metaKey) && !event.altKey;
  if (!hasCommandKey) return false;
  const key = event.key.toLowerCase();
  // Reloading afresh, and the developer's tools.
  if (event.shiftKey && ["r", "i", "j"].includes(key)) return true;
  // The browser answers this with a paste event, and only that may read the clipboard unasked.
  if (key === "v" || (event.code === "KeyV" && !/^[a-z]$/.test(key))) return true;
  // The address bar, the page's zoom and the browser's own tabs.
  return /^[l0-9+=-]$/.test(key);
}

/** @param {KeyboardEvent} event */
function routeKey(event) {
  if (event.target !== board) return;
  if (belongsToBrowser(event)) {
    event.stopPropagation();
  } else {
    event.preventDefault();
  }
}

/**
 * In a frame, the wheel scrolls the page around it until the board is clicked.
 * @param {WheelEvent} event
 */
function routeWheel(event) {
  if (event.target !== board) return;
  if (isInFrame && !document.hasFocus()) {
    event.stopPropagation();
  } else {
    event.preventDefault();
  }
}
